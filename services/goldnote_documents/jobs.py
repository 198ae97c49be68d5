HANDLERS = {
    "import": "goldnote_documents.transfer.importing:run",
    "export": "goldnote_documents.transfer.exporting:run",
    "metadata": "goldnote_documents.transfer.tables:run",
    "erase": "goldnote_documents.erasure.tasks:erase_documents",
    "erase_project": "goldnote_documents.erasure.tasks:erase_project",
    "index": "goldnote_documents.search.tasks:index",
}
