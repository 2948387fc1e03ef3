//! An RLE in place of a command, with all that may stand around it.

use crate::Folder;

#[test]
fn a_saved_rle_can_stand_in_a_script() {
    let folder = Folder::new();
    folder.json("size 20 7; border wrap; random seed 3; next 2; save w.rle");
    let script = format!("echo before\n{}expect same w.rle; status\n", folder.read("w.rle"));
    let ran = folder.pipe(&["-q"], script);
    assert_eq!(ran.status, Some(0), "{ran:?}");
    assert!(ran.out.starts_with("before\ngen 2 ") && ran.out.ends_with("20x7 wrap\n"), "{ran:?}");
}

#[test]
fn a_pasted_rle_keeps_its_comments() {
    let script = "#CXRLE Pos=5,5 Gen=7\n\n#r 23/36\n# remark\nx = 3, y = 1\n\
        3o!; expect cell 5 5 black; status";
    let ran = Folder::new().pipe(&["-q"], script);
    assert_eq!(ran.out, "gen 7  pop 3  white 0  black 3  open  B36/S23\n", "{}", ran.err);
}

#[test]
fn a_paste_gives_what_load_gives_and_replays() {
    for file in [
        "x = 3, y = 1\n3o!\n[[ ZOOM 9 ]]\n",
        "#N Name\n3o! a remark\n#C another\n\n#C [[ GPS 5 ]]\n[[ ZOOM 9\nROTATE 4 ]]\n",
        "x = 2, y = 1, rule = Immigration\nAB!\n@RULE Immigration\nWords.\n@TABLE\nvar a={1,2}\n\
         @COLORS\n1 0 0 0\n",
    ] {
        let folder = Folder::new();
        folder.write("w.rle", file);
        let loaded = folder.run(&["w.rle", "-qc", "save - rle"]).out;
        let script = format!("{file}undo; redo; record late.session; next; reset; save - rle");
        let pasted = folder.pipe(&["-q", "--record", "r.session"], script);
        assert_eq!((pasted.status, &pasted.out), (Some(0), &loaded), "{}", pasted.err);
        assert_eq!(folder.run(&["-q", "--replay", "r.session", "late.session"]).out, "");
    }
}

#[test]
fn a_comment_between_two_rles_is_not_lost_to_the_second() {
    let folder = Folder::new();
    let script = "o!\n#C of the second\nx = 2, y = 1\n2o!\nsave - rle";
    let ran = folder.pipe(&["-q", "--record", "r.session"], script);
    assert_eq!(ran.out, "#CXRLE Pos=0,0\n#C of the second\nx = 2, y = 1, rule = B3/S23\n2o!\n");
    assert_eq!(folder.run(&["--replay", "r.session"]).status, Some(0));
}

#[test]
fn no_mistyped_command_is_swallowed() {
    for (script, error) in [
        ("@RULE foo\nnxet 5", "<stdin>:1:1: error: this rule has no @TABLE"),
        ("o!\n@RULE foo\nnxet 5\nnext", "<stdin>:2:1: error: this rule has no @TABLE"),
        ("o!\n@RULE foo\n@TABLE\nvar a={1}\nnxet 5", "<stdin>:5:1: error: unknown command `nxet`"),
        ("o!\n@RULE foo\n@COLORS\n1 0 0 0\nnxet 5", "<stdin>:5:1: error: unknown command `nxet`"),
        ("o!\n[[ ZOOM 9\nnxet 5\nnext", "<stdin>:2:1: error: this viewer script has no closing"),
        ("o!\n[[ ZOOM 9 ]]\nnxet 5", "<stdin>:3:1: error: unknown command `nxet`"),
        ("[[ ZOOM 9 ]]", "<stdin>:1:1: error: unknown command `[[`"),
        ("#C a comment\nnxet 5", "<stdin>:2:1: error: unknown command `nxet`"),
    ] {
        let ran = Folder::new().pipe(&["-q"], script);
        assert!(ran.status == Some(1) && ran.err.contains(error), "{script:?}: {}", ran.err);
    }
}
