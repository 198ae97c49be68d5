HANDLERS = {
    "train": "goldnote_suggest.learning.tasks:train_project",
    "curve": "goldnote_suggest.learning.curve:measure",
    "doubts": "goldnote_suggest.doubts.tasks:find_doubts",
    "annotate": "goldnote_suggest.corpus.tasks:annotate",
    "annotate_parts": "goldnote_suggest.corpus.tasks:assist",
}
