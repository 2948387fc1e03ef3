//! Takes away a process's rights for good, and those of everything that it starts.
//!
//! Landlock limits which files can be opened, and which processes can be signalled or traced. A
//! seccomp filter covers what Landlock does not: sockets, changes to a file's permissions and times,
//! and the kernel's other places to leave data. Root also loses its capabilities.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, CpuSet};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::job::{Failure, Job};

const DEVICES: [&str; 6] =
    ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty"];

/// These have the same numbers on every architecture, and are too new for the libc crate.
const SYS_FCHMODAT2: i64 = 452;
const SYS_SETXATTRAT: i64 = 463;
const SYS_REMOVEXATTRAT: i64 = 466;
const SYS_FILE_SETATTR: i64 = 469;

/// These fail with "operation not permitted".
const REFUSED: &[i64] = &[
    // The network, and servers on this machine.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // Leaving the process group, the core or the namespaces.
    libc::SYS_setsid,
    libc::SYS_setpgid,
    libc::SYS_sched_setaffinity,
    libc::SYS_unshare,
    // Slowing other processes down.
    libc::SYS_setpriority,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setattr,
    libc::SYS_ioprio_set,
    // Places to keep a hidden world for a later test, or memory that is not counted.
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    libc::SYS_memfd_create,
];

/// These are refused too if Landlock is too old to limit them.
const REFUSED_ON_OLD_KERNELS: &[i64] = &[
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_pidfd_send_signal,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
    libc::SYS_truncate,
];

/// These seem to succeed but do nothing, since `cp` and `touch` would give up if they failed.
const IGNORED: &[i64] = &[
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    SYS_SETXATTRAT,
    SYS_REMOVEXATTRAT,
    SYS_FILE_SETATTR,
];

#[cfg(target_arch = "x86_64")]
const OLD_IGNORED: &[i64] =
    &[libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const OLD_IGNORED: &[i64] = &[];

/// The calls that change permissions, each with the index of its argument that gives them.
const CHMODS: &[(i64, u8)] = &[
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, 1),
    (libc::SYS_fchmod, 1),
    (libc::SYS_fchmodat, 2),
    (SYS_FCHMODAT2, 2),
];

type Rules = BTreeMap<i64, Vec<SeccompRule>>;

pub fn confine(job: &Job) -> Result<(), Failure> {
    if let Some(core) = job.core {
        let mut only = CpuSet::new();
        only.set(core);
        _ = rustix::thread::sched_setaffinity(None, &only);
    }
    let Some(readable) = &job.readable else { return Ok(()) };
    restrict(readable, &job.writable, &job.terminal)
        .map_err(|error| Failure::NoConfinement(error.to_string()))
}

fn restrict(readable: &[PathBuf], writable: &Path, terminal: &Path) -> Result<(), Box<dyn Error>> {
    /// The first version that limits signals, in Linux 6.12.
    const WANTED: ABI = ABI::V6;
    let devices = DEVICES.iter().map(Path::new).chain([terminal]);
    let status = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1))
        .map_err(|_| "this kernel has no Landlock")?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::from_all(WANTED))?
        .handle_access(AccessNet::from_all(WANTED))?
        .scope(Scope::from_all(WANTED))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(WANTED)))?
        .add_rules(path_beneath_rules(devices, AccessFs::from_file(WANTED)))?
        .add_rules(path_beneath_rules([writable], AccessFs::from_all(WANTED)))?
        .restrict_self()?;
    if status.ruleset == RulesetStatus::NotEnforced {
        return Err("Landlock is not enforced".into());
    }
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?;

    let always = |calls: &[&[i64]]| {
        Rules::from_iter(calls.concat().into_iter().map(|call| (call, Vec::new())))
    };
    let when = |argument: u8, test: SeccompCmpOp, value: u64| {
        SeccompRule::new(vec![SeccompCondition::new(
            argument,
            SeccompCmpArgLen::Dword,
            test,
            value,
        )?])
    };
    let is_old = status.ruleset != RulesetStatus::FullyEnforced;
    let mut refused = always(&[REFUSED, if is_old { REFUSED_ON_OLD_KERNELS } else { &[] }]);
    // A process may change its own limits, but not another's.
    refused.insert(libc::SYS_prlimit64, vec![when(0, SeccompCmpOp::Ne, 0)?]);
    // A pair of datagram sockets could send to any server's path.
    refused.insert(
        libc::SYS_socketpair,
        vec![when(1, SeccompCmpOp::MaskedEq(0xf), libc::SOCK_DGRAM as u64)?],
    );
    filter(refused, libc::EPERM)?;

    // A linker must be able to make its output executable, so a mode such as 755 goes through. Any
    // that locks the owner out, lets others write, or sets a special bit does not.
    let mut ignored = always(&[IGNORED, OLD_IGNORED]);
    for &(call, mode) in CHMODS {
        let cleared = [0o400, 0o200, 0o100].map(|bit| when(mode, SeccompCmpOp::MaskedEq(bit), 0));
        let set = [0o4000, 0o2000, 0o1000, 0o020, 0o002]
            .map(|bit| when(mode, SeccompCmpOp::MaskedEq(bit), bit));
        ignored.insert(call, cleared.into_iter().chain(set).collect::<Result<_, _>>()?);
    }
    filter(ignored, 0)
}

/// Makes the calls that match `rules` return `error` without being run.
fn filter(mut rules: Rules, error: i32) -> Result<(), Box<dyn Error>> {
    /// On x86-64, a call may also be made by its number with this bit set.
    const X32: i64 = 1 << 30;
    if cfg!(target_arch = "x86_64") {
        rules.extend(rules.clone().into_iter().map(|(call, conditions)| (call | X32, conditions)));
    }
    let filter = SeccompFilter::new(
        rules,
        SeccompAction::Allow,
        SeccompAction::Errno(error as u32),
        std::env::consts::ARCH.try_into()?,
    )?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
