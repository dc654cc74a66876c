"""Prints a Binder link and badge for a notebook, pinned to the current commit of its repository. Contacts no server."""

import argparse
import re
import subprocess
from pathlib import Path
from urllib.parse import quote, unquote, urlencode, urlsplit

from common import ROOT, UserError, find_notebook, run, say

MYBINDER = "https://mybinder.org"
# Hosts that serve only SSH, and where the same repositories are on the web.
WEB_HOSTS = {"ssh.github.com": "github.com", "altssh.gitlab.com": "gitlab.com", "altssh.bitbucket.org": "bitbucket.org",
             "ssh.dev.azure.com": "dev.azure.com", "vs-ssh.visualstudio.com": "dev.azure.com"}
BUILT_ON_BINDER = {"site", "out", "target"}


def git(folder: Path, *words: str) -> str:
    """Git's answer, or nothing if it has none."""
    result = subprocess.run(["git", "--literal-pathspecs", "-C", str(folder), *words], capture_output=True, text=True)
    return result.stdout.strip() if result.returncode == 0 else ""


def real_host(alias: str) -> str:
    """The host behind a name of the user's SSH configuration. `ssh -G` only prints settings: it does not connect."""
    home = Path.home() / ".ssh/config"
    options = ["-o", "CanonicalizeHostname=no"] + (["-F", str(home)] if home.is_file() else [])
    try:
        settings = subprocess.run(["ssh", "-G", *options, "--", alias], capture_output=True, text=True, stdin=subprocess.DEVNULL).stdout
    except FileNotFoundError:
        return alias
    host = next(iter(re.findall(r"^hostname (\S+)$", settings, re.MULTILINE)), alias)
    # A web server's certificate is for its name, not for its number.
    return alias if "." in alias and re.fullmatch(r"[\d.]+", host) else host


def public_address(remote: str) -> str:
    """The remote as an https address, without any user name, password or token."""
    scheme, separator, rest = remote.partition("://")
    place = (rest if separator else remote).rpartition("@")[2]
    host, _, path = place.partition("/" if separator else ":")
    path = re.split(r"[?#]", path)[0].strip("/").removesuffix(".git")
    if not path or not re.fullmatch(r"[\w.-]+(:\d+)?", host) or scheme == "file":
        raise UserError("the remote is not on a server that Binder could reach. Push the repository to one.")
    if separator and scheme in ("http", "https"):
        return f"{scheme}://{host.lower()}/{path}"
    host = host.partition(":")[0].lower()
    host = host if host in WEB_HOSTS.values() else real_host(host)
    host = WEB_HOSTS.get(host, host)
    if host == "dev.azure.com" and (parts := re.fullmatch(r"v3/([^/]+/[^/]+)/([^/]+)", path)):
        path = f"{parts[1]}/_git/{parts[2]}"
    if "." not in host:
        say(f"warning: the remote's host is '{host}', which only your own network may know. Check that Binder can reach it.")
    return f"https://{host}/{path}"


def remote_name(folder: Path, wanted: str | None) -> str:
    """The remote that was asked for, or else the one that the branch follows."""
    if not git(folder, "rev-parse", "--verify", "HEAD"):
        raise UserError(f"{folder} is not in a git repository with a commit. Commit and push it first.")
    remotes = git(folder, "remote").split()
    tracked = git(folder, "config", f"branch.{git(folder, 'branch', '--show-current')}.remote")
    name = wanted or next((name for name in (tracked, "origin", *remotes) if name in remotes), None)
    if name not in remotes:
        raise UserError(f"{folder} has no such remote (it has: {', '.join(remotes) or 'none'}). Add one with git remote add, and push.")
    return name


def published(folder: Path, remote: str) -> tuple[str, str]:
    """The address and the current commit of the repository that holds `folder`."""
    commit = git(folder, "rev-parse", "HEAD")
    if not git(folder, "for-each-ref", "--contains", commit, f"refs/remotes/{remote}"):
        say(f"warning: commit {commit[:7]} of {folder.name} is not pushed to {remote}. The link works once it is.")
    # The configured address may be short for another (url.*.insteadOf), but that other may also be a local mirror.
    configured, expanded = git(folder, "config", f"remote.{remote}.url"), git(folder, "remote", "get-url", remote)
    is_shorthand = not re.match(r"(\w[\w+]*://)?([^/]*@)?[\w-]+\.[\w.-]+[:/]", configured)
    return public_address(expanded if is_shorthand else configured), commit


def pulled_name(folder: Path, remote: str) -> str:
    """What nbgitpuller is to fetch: a tag of this commit, or else the branch under its name on the remote."""
    if tags := git(folder, "tag", "--points-at", "HEAD").split():
        # Git keeps no record of pushed tags, but a fetch lists those that it brought.
        fetched = folder / git(folder, "rev-parse", "--git-path", "FETCH_HEAD")
        known = fetched.read_text(errors="replace") if fetched.is_file() else ""
        for other in set(git(folder, "remote").split()) - {remote}:
            # The list names the address of each fetch, without its user and its ending.
            address = git(folder, "remote", "get-url", other).rpartition("@")[2].rstrip("/").removesuffix(".git")
            known = "\n".join(line for line in known.splitlines() if not line.endswith(address))
        pushed = [tag for tag in tags if re.search(rf"^{git(folder, 'rev-parse', f'refs/tags/{tag}')}\t.*\ttag '{re.escape(tag)}' of ", known, re.MULTILINE)]
        if not pushed:
            say(f"warning: the link fails if the tag {tags[0]} is not pushed, and git does not record that. "
                f"To make sure: git push {remote} {tags[0]} && git fetch --tags {remote}")
        return (pushed or tags)[0]
    local = git(folder, "branch", "--show-current")
    if not local:
        raise UserError("nbgitpuller needs a branch or a tag. Tag this commit, push the tag, and link again.")
    upstream = git(folder, "config", f"branch.{local}.merge").removeprefix("refs/heads/")
    names = [upstream, local] if upstream and git(folder, "config", f"branch.{local}.remote") == remote else [local]
    holding = git(folder, "for-each-ref", "--contains", "HEAD", "--format=%(refname)", f"refs/remotes/{remote}").split()
    name = next((name for name in names if f"refs/remotes/{remote}/{name}" in holding), None)
    if not name:
        name = names[0]
        say(f"warning: this commit is not pushed to the branch {name} of {remote}. To push it: git push {remote} {local}:{name}")
    say(f"warning: nbgitpuller cannot pin a commit, so the link follows the branch {name}. To pin it, tag this commit, push the tag, and link again.")
    return name


def free_folder(address: str) -> str:
    """Where nbgitpuller is to put the repository. Binder's home folder already holds navlab's files, `notebooks` among them."""
    name = re.sub(r"[^\w.-]+", "-", unquote(address.rpartition("/")[2])).strip(".-") or "repository"
    taken = {entry.name.lower() for entry in ROOT.iterdir()} | BUILT_ON_BINDER
    while name.lower() in taken:
        name = f"my-{name}"
    return name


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
    remote = remote_name(top, args.remote)
    address, commit = published(top, remote)
    inside = notebook.relative_to(top).as_posix()
    if not git(top, "ls-tree", "HEAD", "--", inside):
        say(f"warning: {inside} is not committed, so the link will not find it. Commit and push it, then link again.")
    elif git(top, "status", "--porcelain", "--", inside):
        say(f"warning: {inside} has changed since the commit, and the link shows the committed one.")

    if (top / "bin" / "imports.jsh").exists() and (top / "binder").is_dir():
        spec, target = binder_spec(address, commit), f"lab/tree/{quote(inside)}"
    else:
        try:
            spec = binder_spec(*published(ROOT, remote_name(ROOT, None)))
        except UserError as error:
            raise UserError(f"the link also needs navlab's own checkout, {ROOT}. There, {error}") from None
        folder = free_folder(address)
        pull = {"repo": address, "urlpath": f"lab/tree/{folder}/{quote(inside)}", "branch": pulled_name(top, remote), "targetPath": folder}
        target = "git-pull?" + urlencode(pull)
    if hub == MYBINDER:
        say("mybinder.org is public: it needs a public repository, and is no place for confidential files. See --hub.")
    link = f"{hub}/v2/{spec}?urlpath={quote(target, safe='')}"
    print(f"{link}\n\n[![Open in Binder]({hub}/badge_logo.svg)]({link})")


if __name__ == "__main__":
    run(main)
