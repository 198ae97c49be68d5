HANDLERS = {
    "index": "goldnote_documents.search.tasks:index",
}
