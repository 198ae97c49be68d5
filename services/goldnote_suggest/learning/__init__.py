"""When a project trains, on what, and whether the result serves."""
