"""Each project's templates and term lists."""
