HANDLERS = {
    "score": "goldnote_agreement.ledgers:rebuild",
    "merge": "goldnote_agreement.adjudication.tasks:merge",
    "close": "goldnote_agreement.rounds.tasks:close",
    "release": "goldnote_agreement.releases.tasks:release",
    "discover": "goldnote_agreement.discovery.tasks:discover",
}
