"""Builds the web app into the wheel, so that an install from a wheel or a git URL is complete."""

import os
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WebHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable" or os.environ.get("GOLDNOTE_WEB_IS_BUILT"):
            return
        sys.path[:0] = [self.root, f"{self.root}/shared"]
        from tools.web import npm

        npm("ci")
        npm("run", "build")
