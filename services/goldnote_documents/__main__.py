from goldnote.kit.main import main

main("documents")
