"""The base of every data class that crosses an edge."""

from pydantic import BaseModel, ConfigDict


class Data(BaseModel):
    # A length rule makes pydantic decode each string, which refuses lone surrogates by field.
    # Inputs stay out of error messages because they may be patient text.
    model_config = ConfigDict(
        str_min_length=0, allow_inf_nan=False, hide_input_in_errors=True, defer_build=True
    )
