"""Telling the formats apart by their content, whatever the file is called."""

from __future__ import annotations

from myerror.core.errors import InputError
from myerror.core.sharing import acc, capsule, errlore, fields
from myerror.core.sharing.parcel import Shipment


def read(text: str) -> Shipment:
    if _opens_with_errlore_row(text):
        return errlore.read(text)
    document = fields.parsed(text)
    if capsule.resembles(document):
        return Shipment("a capsule", capsule.parcels(capsule.entries(document)))
    if acc.resembles(document):
        return acc.read(document)
    raise InputError(f"it is not a my-error capsule, an errlore {errlore.FILE_NAME} or an ACC state file")


def _opens_with_errlore_row(text: str) -> bool:
    try:
        return errlore.resembles(fields.parsed(text.lstrip().partition("\n")[0].partition("\r")[0]))
    except InputError:
        return False
