//! The program among other programs: colour settings, signals and limits that it inherits.

use crate::{Folder, PROGRAM, finish};

#[test]
fn help_boards_and_errors_all_follow_one_choice_of_colour() {
    for (flags, variables, coloured) in [
        (&[][..], &[][..], false),
        (&[], &[("FORCE_COLOR", "1")], true),
        (&[], &[("FORCE_COLOR", "0"), ("CLICOLOR_FORCE", "1")], false),
        (&[], &[("CLICOLOR_FORCE", "1")], true),
        (&[], &[("CLICOLOR", "1")], false),
        (&[], &[("NO_COLOR", "1"), ("FORCE_COLOR", "1")], false),
        (&["--color", "always"], &[("NO_COLOR", "1")], true),
        (&["--colour=always"], &[], true),
        (&["--color", "never"], &[("FORCE_COLOR", "1"), ("CLICOLOR_FORCE", "1")], false),
    ] {
        for job in [&["-c", "show"][..], &["-c", "nonsense"], &["--help"], &["--nonsense"]] {
            // The flag counts on either side of one that ends the reading of flags.
            for arguments in [[flags, job].concat(), [job, flags].concat()] {
                let folder = Folder::new();
                let mut command = folder.command(PROGRAM, &arguments);
                command.envs(variables.iter().copied());
                let ran = finish(command, b"");
                assert_eq!(
                    (ran.out + &ran.err).contains('\x1b'),
                    coloured,
                    "{arguments:?} {variables:?}"
                );
            }
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_that_was_ignored_stays_ignored() {
    // The program reads on from its input until that ends, which is after the signal.
    let script = format!(
        "mkfifo in out; trap '' INT; '{PROGRAM}' -q < in > out & exec 3> in 4< out
        echo 'echo ready' >&3; read ready <&4; kill -INT $!; echo 'next; status' >&3
        exec 3>&-; cat <&4; wait $!"
    );
    let ran = finish(Folder::new().command("sh", &["-c", &script]), b"");
    assert!(ran.status == Some(0) && ran.out.starts_with("gen 1 "), "{ran:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_stack_limit_does_not_crash_a_deep_pattern() {
    let script = format!("ulimit -Ss 256; '{PROGRAM}' gosper-gun -qc 'next 2^4000; size 9; size'");
    let ran = finish(Folder::new().command("sh", &["-c", &script]), b"");
    assert_eq!((ran.status, ran.out.as_str()), (Some(0), "9x9\n"), "{}", ran.err);
}
