//! Where the compilers and interpreters are: all that a confined program may read besides its own folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

const SYSTEM: [&str; 13] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/opt",
    "/nix/store",
    "/snap",
    "/proc",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
];

/// The starts of the names in `/etc` that toolchains need. The rest has passwords and keys.
const SETTINGS: [&str; 18] = [
    "alternatives",
    "ld.so",
    "localtime",
    "timezone",
    "locale",
    "nsswitch.conf",
    "passwd",
    "group",
    "os-release",
    "terminfo",
    "inputrc",
    "java",
    "python",
    "perl",
    "ruby",
    "mono",
    "lua",
    "ssl/openssl.cnf",
];

/// Toolchains that live in the home folder. One may be read if the `PATH` leads into it.
const IN_HOME: [&str; 13] = [
    ".cargo/bin",
    ".pyenv",
    ".nvm",
    ".rbenv",
    ".asdf",
    ".ghcup",
    ".sdkman/candidates",
    ".local/share/mise",
    ".local/share/uv/python",
    "miniconda3",
    "miniforge3",
    "anaconda3",
    ".dotnet",
];

pub struct Tools {
    pub readable: Vec<PathBuf>,
    /// `PATH`, and what a toolchain needs to find itself without the teacher's `HOME`.
    pub environment: Vec<(&'static str, OsString)>,
}

impl Tools {
    /// `more` are further folders to allow. Nothing in or beside one of the `secrets` is allowed.
    pub fn find(more: &[PathBuf], secrets: &[PathBuf]) -> Self {
        let home = std::env::home_dir().unwrap_or_default();
        let path =
            Vec::from_iter(std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()));
        let mut roots =
            Vec::from_iter(SYSTEM.map(PathBuf::from).into_iter().chain(more.iter().cloned()));
        let in_etc = std::fs::read_dir("/etc")
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name().to_string_lossy().into_owned());
        let in_etc = in_etc
            .chain(SETTINGS.map(String::from))
            .filter(|name| SETTINGS.iter().any(|start| name.starts_with(start)));
        roots.extend(in_etc.map(|name| Path::new("/etc").join(name)));
        roots.extend(
            IN_HOME
                .iter()
                .map(|name| home.join(name))
                .filter(|root| path.iter().any(|folder| folder.starts_with(root))),
        );

        let mut environment = Vec::new();
        let rustup =
            std::env::var_os("RUSTUP_HOME").map_or_else(|| home.join(".rustup"), PathBuf::from);
        if rustup.is_dir() && path.iter().any(|folder| folder.join("rustup").exists()) {
            environment.push(("RUSTUP_HOME", rustup.clone().into()));
            roots.push(rustup);
        }
        let mut roots = Vec::from_iter(roots.iter().filter_map(|root| root.canonicalize().ok()));
        roots.sort();
        roots.dedup();

        // A secret's whole folder is kept back, since other students' work may lie beside it.
        let real =
            |secret: &PathBuf| secret.canonicalize().or_else(|_| std::path::absolute(secret)).ok();
        let secrets = Vec::from_iter(secrets.iter().filter_map(real));
        let beside = secrets
            .iter()
            .filter_map(|secret| secret.parent())
            .filter(|folder| folder.components().count() > 3);
        let hidden = Vec::from_iter(
            beside.map(PathBuf::from).chain(secrets.iter().cloned()).chain(real(&home)),
        );
        let readable = Vec::from_iter(roots.iter().flat_map(|root| all_but(root, &hidden)));

        let is_usable = |folder: &PathBuf| {
            folder
                .canonicalize()
                .is_ok_and(|folder| roots.iter().any(|root| folder.starts_with(root)))
        };
        let usable = path.into_iter().filter(is_usable).chain(["/usr/bin".into(), "/bin".into()]);
        environment.push(("PATH", std::env::join_paths(usable).unwrap_or_default()));
        Self { readable, environment }
    }
}

/// Paths that cover all of `root` but the `hidden` ones inside it. Landlock can only allow a whole
/// folder, so the way down to a hidden one is spelt out.
fn all_but(root: &Path, hidden: &[PathBuf]) -> Vec<PathBuf> {
    if !hidden.iter().any(|secret| secret.starts_with(root) && secret != root) {
        return vec![root.into()];
    }
    let entries = std::fs::read_dir(root).into_iter().flatten().flatten().map(|entry| entry.path());
    // A link may lead to a secret. If it leads anywhere else that is allowed, it works anyway.
    let entries = entries.filter(|entry| !hidden.contains(entry) && !entry.is_symlink());
    entries.flat_map(|entry| all_but(&entry, hidden)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_inside_a_readable_folder_is_left_out() {
        let root = tempfile::tempdir().unwrap();
        let path = |name: &str| root.path().join(name);
        for folder in ["bin", "src/app", "src/course/worlds"] {
            std::fs::create_dir_all(path(folder)).unwrap();
        }
        std::os::unix::fs::symlink(path("src/course"), path("link")).unwrap();
        let mut allowed = all_but(root.path(), &[path("src/course")]);
        allowed.sort();
        assert_eq!(allowed, [path("bin"), path("src/app")]);
    }
}
