"""Repositories made by real git."""

import subprocess


def git(folder, *words):
    settings = ("user.name=t", "user.email=t@example.invalid", "protocol.file.allow=always")
    argv = ["git", *(word for each in settings for word in ("-c", each)), "-C", folder, *words]
    return subprocess.run(argv, check=True, capture_output=True, text=True).stdout.strip()


def repository(folder, origin="", *init_options):
    """A repository with one commit of its own."""
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init", "-q", *init_options)
    git(folder, "commit", "-q", "--allow-empty", "-m", f"start {folder.name} {origin}")
    if origin:
        git(folder, "remote", "add", "origin", origin)
    return folder


def worktree(main, folder):
    git(main, "worktree", "add", "-q", "--detach", folder)
    return folder
