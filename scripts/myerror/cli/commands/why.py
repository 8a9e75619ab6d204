from __future__ import annotations

import argparse

from myerror.app.context import lesson_named
from myerror.app.insight.evidence_card import card_for
from myerror.cli.views.card_view import card_json, card_text
from myerror.cli.workspace import Output, Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the lesson")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    card = card_for(here.ctx, lesson_named(here.ctx, args.id, even_purged=True))
    return Output(card_json(card), card_text(card, here.now))
