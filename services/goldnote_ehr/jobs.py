HANDLERS = {
    "pull": "goldnote_ehr.pull.tasks:pull",
    "replay": "goldnote_ehr.inbox.tasks:replay",
    "facts": "goldnote_ehr.indicators.repository:read_reports",
}
