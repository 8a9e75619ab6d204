"""Facts, in the real Claude Code client. Only the model is scripted."""

from support.scripted_host import bash


def test_a_drift_is_explained_and_a_recurring_fact_is_briefed(host, plugin, project):
    for name in ("site/index.html", "shop/cart.py"):
        (project / name).parent.mkdir()
        (project / name).write_text("total\n")
    plugin.json("mode", "--set", "ENFORCE")
    missing = bash("frobnicate --all")
    first = host.run(project, "go", [bash("cd site"), bash("grep -rn total shop 2>/dev/null | head"), missing])
    assert not first.tool_results[1].is_error and "cart.py" not in first.tool_results[1].text
    assert first.model_saw("The shell is in `site`, which has no `shop`. That path exists from the project's top.")

    second = host.run(project, "go", [missing])
    assert "command not found" in second.tool_results[0].text and not second.model_saw("facts that earlier errors")
    assert host.run(project, "go", []).model_saw("] `frobnicate` cannot be run here")

    report = plugin.json("doctor")
    assert (report["counters"]["fact_hits"], report["counters"]["blocked_enforce"]) == (2, 0)
    assert [report["experiment"][gate]["confirmed"] for gate in ("one_token", "convention")] == [0, 0]
