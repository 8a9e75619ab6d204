"""What a model proposed for the candidates, as JSON and as text."""

from __future__ import annotations

from myerror.app.proposals import LEARN, Answer, Screening
from myerror.cli.style import bold, dim, doubtful, good, one_line, table


def screen_json(answer: Answer[list[Screening]]) -> dict[str, object]:
    return {
        "model": answer.model,
        "failures": [{"model": model, "reason": reason} for model, reason in answer.failures],
        "proposals": [vars(proposal) for proposal in answer.value or []],
    }


def screen_text(answer: Answer[list[Screening]]) -> str:
    lines = [doubtful(f"`{one_line(model, 60)}` failed: {reason}") for model, reason in answer.failures]
    if not answer.value:
        return "\n".join([*lines, "No model gave a usable answer. Nothing was changed; check MY_ERROR_MODELS."])
    rows: list[tuple[str, ...]] = []
    for each in answer.value:
        worth_it = each.action == LEARN
        rows.append((bold(each.id), (good if worth_it else dim)(each.action), each.reason))
        if worth_it:
            rows += [("", "", f"{dim(name + ':')} {getattr(each, name)}") for name in ("title", "cause", "rule")]
    lines += [
        bold(f"Proposed by `{one_line(answer.model or '', 60)}`"),
        table(rows, indent="  "),
        "These are a model's guesses, and nothing was changed. A lesson still needs a fix that was seen to work.",
    ]
    return "\n".join(lines)
