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
        return shipment_of(capsule.read(document))
    if acc.resembles(document):
        return acc.read(document)
    raise InputError(f"it is not a my-error capsule, an errlore {errlore.FILE_NAME} or an ACC state file")


def shipment_of(found: capsule.Capsule) -> Shipment:
    shipment = Shipment("a capsule", list(found.parcels.values()))
    shipment.withdrawn = found.withdrawn
    return shipment


def _opens_with_errlore_row(text: str) -> bool:
    try:
        return errlore.resembles(fields.parsed(fields.lines_of(text.lstrip())[0]))
    except InputError:
        return False
