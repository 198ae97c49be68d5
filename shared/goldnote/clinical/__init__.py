"""Clinical language as pure functions: context, sections, lexicons and document labels."""
