r"""Sentence templates: annotated examples from word lists, before anyone has annotated.

    Takes [{drug:DrugName} {dose:DrugDose} mg {(daily|a day)}](Prescription Frequency=1).

| Mark                           | Means                                                        |
|--------------------------------|--------------------------------------------------------------|
| `{drug}`                       | An item of the list `drug`. Items may hold marks themselves. |
| `{drug?}`                      | The same, or nothing.                                        |
| `{drug:DrugName}`              | The item is also that attribute of the entity around it...   |
| `{dose:p.DrugDose}`            | ...or of the entity named `p`.                               |
| `{(a|b|)}`                     | One of these, which may hold marks; the last is nothing.     |
| `[words](Type)`                | An entity. `Name=Value` sets an attribute; quote any spaces. |
| `[words](Type #a modify>b)`    | Names the entity `a`, and relates it to the entity `b`.      |
| `{finding #a located_at>b}`    | The same for the head entity of the list's item.             |
| `{finding @OBS-DA}`            | Gives the head another type; `@Old>New` retypes every `Old`. |

An item's head is its entity named `#head`, or else the last that is no relation's source. A name
is looked up in the same item first, then outwards. A backslash makes the next character plain.
"""

from goldnote.templates.generate import Generator, read_marked
from goldnote.templates.model import Item, NumberRange, Subset, Templates, WordList

__all__ = ["Generator", "Item", "NumberRange", "Subset", "Templates", "WordList", "read_marked"]
