"""Prints a Binder link and badge for a notebook, pinned to the current commit of its repository. Contacts no server."""

import argparse
import re
import subprocess
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

from common import ROOT, UserError, find_notebook, run, say

MYBINDER = "https://mybinder.org"


def git(folder: Path, *words: str) -> str:
    """Git's answer, or nothing if it has none."""
    result = subprocess.run(["git", "--literal-pathspecs", "-C", str(folder), *words], capture_output=True, text=True)
    return result.stdout.strip() if result.returncode == 0 else ""


def public_address(remote: str) -> str:
    """The remote as an https address, without any user name, password or token."""
    scheme, separator, rest = remote.partition("://")
    place = (rest if separator else remote).rpartition("@")[2]
    host, _, path = place.partition("/" if separator else ":")
    path = re.split(r"[?#]", path)[0].strip("/").removesuffix(".git")
    if not path or not re.fullmatch(r"[\w.-]+(:\d+)?", host) or scheme == "file":
        raise UserError("the remote is not on a server that Binder could reach. Push the repository to one.")
    if separator and scheme in ("http", "https"):
        return f"{scheme}://{host}/{path}"
    return f"https://{host.partition(':')[0]}/{path}"


def published(folder: Path, remote: str | None) -> tuple[str, str]:
    """The address and the current commit of the repository that holds `folder`."""
    commit = git(folder, "rev-parse", "--verify", "HEAD")
    if not commit:
        raise UserError(f"{folder} is not in a git repository with a commit. Commit and push it first.")
    remotes = git(folder, "remote").split()
    tracked = git(folder, "config", f"branch.{git(folder, 'branch', '--show-current')}.remote")
    name = remote or next((name for name in (tracked, "origin", *remotes) if name in remotes), None)
    if name not in remotes:
        raise UserError(f"{folder} has no such remote (it has: {', '.join(remotes) or 'none'}). Add one with git remote add, and push.")
    if not git(folder, "for-each-ref", "--contains", commit, f"refs/remotes/{name}"):
        say(f"warning: commit {commit[:7]} of {folder.name} is not pushed to {name}. The link works once it is.")
    return public_address(git(folder, "config", f"remote.{name}.url")), commit


def binder_spec(address: str, commit: str) -> str:
    url = urlsplit(address)
    if url.netloc == "github.com":
        return f"gh{quote(url.path)}/{commit}"
    if url.netloc == "gitlab.com":
        return f"gl/{quote(url.path[1:], safe='')}/{commit}"
    return f"git/{quote(address, safe='')}/{commit}"


def main() -> None:
    parser = argparse.ArgumentParser("navlab link", description=__doc__)
    parser.add_argument("notebook", metavar="NOTEBOOK")
    parser.add_argument("--hub", default=MYBINDER, metavar="URL", help="your own BinderHub")
    parser.add_argument("--remote", metavar="NAME", help="the notebook's git remote (default: that of the branch)")
    args = parser.parse_args()
    hub = re.sub(r"//[^/]*@", "//", args.hub).rstrip("/")
    if not re.fullmatch(r"https?://[\w.:/~%-]+", hub):
        raise UserError("--hub takes an address such as https://binder.example.com.")
    notebook = find_notebook(args.notebook).resolve()
    top = Path(git(notebook.parent, "rev-parse", "--show-toplevel") or notebook.parent)
    address, commit = published(top, args.remote)
    inside = notebook.relative_to(top).as_posix()
    if not git(top, "ls-tree", "HEAD", "--", inside):
        say(f"warning: {inside} is not committed, so the link will not find it. Commit and push it, then link again.")
    elif git(top, "status", "--porcelain", "--", inside):
        say(f"warning: {inside} has changed since the commit, and the link shows the committed one.")

    if (top / "bin" / "imports.jsh").exists() and (top / "binder").is_dir():
        spec, target = binder_spec(address, commit), f"lab/tree/{quote(inside)}"
    else:
        spec = binder_spec(*published(ROOT, None))
        pull = {"repo": address, "urlpath": f"lab/tree/{quote(address.rpartition('/')[2])}/{quote(inside)}"}
        tags = git(top, "tag", "--points-at", "HEAD").split()
        pull["branch"] = tags[0] if tags else git(top, "branch", "--show-current")
        if not pull["branch"]:
            raise UserError("nbgitpuller needs a branch or a tag. Tag this commit, push the tag, and link again.")
        if not tags:
            say(f"warning: nbgitpuller cannot pin a commit, so the link follows the branch {pull['branch']}. "
                "To pin it, tag this commit, push the tag, and link again.")
        target = "git-pull?" + urlencode(pull)
    if hub == MYBINDER:
        say("mybinder.org is public: it needs a public repository, and is no place for confidential files. See --hub.")
    link = f"{hub}/v2/{spec}?urlpath={quote(target, safe='')}"
    print(f"{link}\n\n[![Open in Binder]({hub}/badge_logo.svg)]({link})")


if __name__ == "__main__":
    run(main)
