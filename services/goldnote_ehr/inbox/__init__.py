"""Messages are written here before they are acknowledged, then filed as documents."""
