"""The report's first section: what each rule has caught."""

from __future__ import annotations

from myerror.app.insight.evidence_card import Card
from myerror.cli.report.markup import Html, badge, empty, prose, section, share, tag
from myerror.cli.terminal import count_of, date, one_line
from myerror.cli.views import catches_text, is_withheld, shown, trigger_of
from myerror.core.model import GLOBAL

_LEAD = "Each time that one of your rules acted. A pause was heeded unless Claude went on to break the rule anyway."
_MOST_SHOWN = 12


def catches_section(cards: list[Card], projects: dict[int, str]) -> Html:
    caught = [card for card in cards if card.catches.fired and not is_withheld(card.lesson)]
    caught.sort(key=lambda card: (card.catches.fired, card.catches.last_at), reverse=True)
    if not caught:
        has_rules = any(card.lesson.live and card.lesson.trigger for card in cards)
        text = (
            "No rule has had to act yet. To try them on past sessions, run"
            if has_rules
            else "No rule has a trigger yet. Tell Claude one, with"
        )
        return section(
            "catches", "Catches", _LEAD, empty(text, "my-error backtest" if has_rules else "/my-error:learn")
        )
    rows = [
        _row(card, projects.get(card.lesson.project_id, ""), caught[0].catches.fired) for card in caught[:_MOST_SHOWN]
    ]
    rest = (
        [tag("p.note", f"And {len(caught) - len(rows):,} more, among the lessons below.")]
        if caught[len(rows) :]
        else []
    )
    return section("catches", "Catches", _LEAD, tag("ol.card.rows", *rows), *rest)


def _row(card: Card, project: str, most: int) -> Html:
    lesson, catches = shown(card.lesson), card.catches
    action = lesson.trigger["action"] if lesson.trigger and lesson.live else "off"
    words = (
        tag("strong", prose(one_line(lesson.rule, 200))),
        tag("a", lesson.label, href=f"#{lesson.label}"),
        " ",
        tag("span.note", "all projects" if lesson.scope == GLOBAL else project),
        tag("p", catches_text(catches).capitalize()),
        tag("p.note", prose(f"It {one_line(trigger_of(lesson), 200)}.")) if lesson.trigger else "",
    )
    bar = tag("span.track", tag("i.confirmed", style=f"width:{share(catches.fired, most)}"))
    when = tag("p.note", f"{count_of(catches.sessions, 'session')}, last {date(catches.last_at)}")
    times = tag("div.times", bar, tag("b", f"{catches.fired:,}×"), when)
    return tag("li.pattern", badge(action, "plain" if action == "off" else "good"), tag("div", *words), times)
