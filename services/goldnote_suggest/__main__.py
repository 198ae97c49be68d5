from goldnote.kit.main import main

main("suggest")
