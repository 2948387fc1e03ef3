//! The Life library, as another crate sees it.

use std::collections::BTreeSet;
use std::error::Error as _;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use lifesh::{
    BigInt, BigUint, Colour, Error, ErrorKind, Format, Grid, Identity, IdentityKind, LiveCell,
    Loaded, Monitor, Rule, Simulator, Warning, World,
};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const GUN: &[u8] = include_bytes!("../patterns/gosper-gun.rle");

fn with_cells(mut world: World, cells: &[(i64, i64)]) -> World {
    for &(x, y) in cells {
        world.set_cell(x, y, Some(Colour::Black)).unwrap();
    }
    world
}

fn places(cells: impl Iterator<Item = LiveCell>) -> BTreeSet<(BigInt, BigInt)> {
    cells.map(|cell| (cell.x, cell.y)).collect()
}

fn kind<T: std::fmt::Debug>(result: Result<T, Error>) -> ErrorKind {
    result.unwrap_err().kind()
}

#[test]
fn a_glider_goes_a_cell_in_four_generations() {
    let mut life = Simulator::new();
    let glider = with_cells(World::default(), &GLIDER);
    let far = BigInt::from(1) << 100u8;
    let later = life.advance(&glider, BigUint::from(4u8) << 100u8).unwrap();

    let (columns, rows) = later.bounds().unwrap();
    assert_eq!(columns, far.clone()..&far + 3);
    let expected = GLIDER.iter().map(|(x, y)| (&far + x, &far + y)).collect();
    assert_eq!(places(later.cells_in(columns, rows)), expected);
    assert_eq!(glider.generation(), &BigUint::ZERO);

    let found = life.identify(&later).unwrap();
    assert_eq!(found.kind(), IdentityKind::Spaceship);
    assert_eq!((found.period(), found.displacement()), (Some(4), Some((1, 1))));
    assert_eq!((found.apgcode(), found.name()), (Some("xq4_153"), Some("glider")));
    assert_eq!(life.identify_within(&later, 3).unwrap().kind(), IdentityKind::Unknown);
}

#[test]
fn each_kind_is_identified() {
    for (cells, expected) in [
        (&[][..], IdentityKind::Empty),
        (&[(0, 0), (0, 1), (1, 0), (1, 1)], IdentityKind::StillLife),
        (&[(0, 0), (0, 1), (0, 2)], IdentityKind::Oscillator),
        (&[(0, 0)], IdentityKind::Unknown),
    ] {
        let world = with_cells(World::default(), cells);
        assert_eq!(Simulator::new().identify(&world).unwrap().kind(), expected);
    }
}

#[test]
fn grids_and_rules_are_obeyed() {
    let mut life = Simulator::new().with_threads(2);
    let mut after_32 = |grid: Grid, rule: &str| {
        let world = with_cells(World::new(grid.clone(), rule.parse().unwrap()).unwrap(), &GLIDER);
        assert_eq!((world.grid(), world.rule().to_string()), (grid, rule.into()));
        places(life.advance(&world, 32).unwrap().cells_in(-99..99, -99..99))
    };
    let at = |cells: &[(i64, i64)]| cells.iter().map(|&(x, y)| (x.into(), y.into())).collect();
    assert_eq!(after_32(Grid::Torus { width: 8, height: 8 }, "B3/S23"), at(&GLIDER));
    let block = [(6, 6), (6, 7), (7, 6), (7, 7)];
    assert_eq!(after_32(Grid::Field { width: 8, height: 8 }, "B3/S23"), at(&block));
    assert_eq!(after_32(Grid::Plane, "B/S012345678"), at(&GLIDER));
}

#[test]
fn a_rectangle_lists_just_the_cells_that_are_in_it() {
    let mut world = World::default();
    for n in 0..2000i64 {
        let colour = if n % 3 == 0 { Colour::White } else { Colour::Black };
        world.set_cell(n * n % 199 - 99, n * 7 % 151 - 75, Some(colour)).unwrap();
    }
    let edges = [-200, -65, -64, -1, 0, 1, 63, 64, 70];
    for (left, right) in edges.iter().flat_map(|&left| edges.map(|right| (left, right))) {
        let rows = right - 80..left + 60;
        let listed: Vec<_> = world.cells_in(left..right, rows.clone()).collect();
        let all = (left..right).flat_map(|x| rows.clone().map(move |y| (x, y)));
        assert_eq!(listed.len(), all.filter(|&(x, y)| world.cell(x, y).is_some()).count());
        for cell in &listed {
            assert_eq!(world.cell(cell.x.clone(), cell.y.clone()), Some(cell.colour));
        }
        assert_eq!(places(listed.iter().cloned()).len(), listed.len());
    }
}

#[test]
fn a_few_of_very_many_cells_can_be_listed() {
    let mut life = Simulator::new().with_memory(64 << 20);
    let gun = life.read(GUN).unwrap().world;
    let later = life.advance(&gun, 30u64 << 50).unwrap();
    // A glider every 30 generations, on top of the gun's 36 cells.
    assert_eq!(later.population(), BigUint::from((5u64 << 50) + 36));
    assert_eq!(places(later.cells_in(0..36, 0..9)), places(gun.cells_in(0..36, 0..9)));
    let (columns, rows) = later.bounds().unwrap();
    assert_eq!(later.cells_in(columns, rows).take(1000).count(), 1000);
}

#[test]
fn what_is_written_is_read_back_or_warned_of() {
    let life = Simulator::new();
    let grid = Grid::Torus { width: 9, height: 7 };
    let mut world = with_cells(World::new(grid, "B35/S23".parse().unwrap()).unwrap(), &GLIDER);
    world.set_cell(8, 6, Some(Colour::White)).unwrap();
    for format in [Format::Rle, Format::Macrocell] {
        let mut file = Vec::new();
        life.write(&world, format, &mut file).unwrap();
        let Loaded { world: again, warnings, .. } = life.read(&file[..]).unwrap();
        assert_eq!((again, warnings), (world.clone(), vec![]));
    }
    let warnings = life.write(&world, Format::Text, io::sink()).unwrap();
    assert!(warnings[0].to_string().contains("the wrapping border or the rule"), "{warnings:?}");
    assert!(life.read(&b"x = 3, y = 1\n3o"[..]).unwrap().warnings[0].to_string().contains('!'));

    let mut file = Vec::new();
    assert_eq!(kind(life.write(&world, Format::Cells, &mut file)), ErrorKind::Unsupported);
    assert!(file.is_empty());
}

#[test]
fn a_bad_edit_has_its_kind_and_changes_nothing() {
    let field = |width| World::new(Grid::Field { width, height: 5 }, "B36/S23".parse().unwrap());
    assert_eq!([kind(field(0)), kind(field(65_537))], [ErrorKind::OutOfRange; 2]);
    let before = with_cells(field(5).unwrap(), &GLIDER);
    let mut world = before.clone();
    assert_eq!(kind(world.set_cell(5, 0, Some(Colour::Black))), ErrorKind::OutOfRange);
    assert_eq!(kind(world.set_cell(4, 4, Some(Colour::White))), ErrorKind::ColourTie);
    assert_eq!(world, before);

    let too_many = (BigUint::from(1u8) << 4096u16) + 1u8;
    assert_eq!(kind(World::default().set_cell(too_many.clone(), 0, None)), ErrorKind::OutOfRange);
    assert_eq!(kind(Simulator::new().advance(&world, too_many)), ErrorKind::OutOfRange);
    assert_eq!(kind(Simulator::new().advance(&world, -1)), ErrorKind::OutOfRange);
}

#[test]
fn bad_input_has_its_kind_and_its_place() {
    assert_eq!(kind("B3/S29".parse::<Rule>()), ErrorKind::Malformed);
    assert_eq!(kind("Langtons-Loops".parse::<Rule>()), ErrorKind::Unsupported);
    let life = Simulator::new();
    let error = life.read(&b"x = 3, y = 1\n2o?!"[..]).unwrap_err();
    assert_eq!((error.kind(), error.line_and_column()), (ErrorKind::Malformed, Some((2, 3))));
    assert!(error.to_string().starts_with("line 2, column 3: expected"), "{error}");

    let no_room: &mut [u8] = &mut [];
    let error = life.write(&World::default(), Format::Rle, no_room).unwrap_err();
    let source = error.source().unwrap().downcast_ref::<io::Error>().unwrap();
    assert_eq!((error.kind(), source.kind()), (ErrorKind::Io, io::ErrorKind::WriteZero));
}

#[test]
fn a_run_that_is_stopped_gives_the_generation_that_it_reached() {
    struct AfterSome(AtomicU64);
    impl Monitor for AfterSome {
        fn interrupted(&self) -> bool {
            self.0.fetch_add(1, Ordering::Relaxed) > 20
        }
    }
    let gun = Simulator::new().read(GUN).unwrap().world;
    let watched = Simulator::new().with_monitor(Arc::new(AfterSome(0.into())));
    let starved = Simulator::new().with_memory(100 << 10);
    for (mut life, expected) in
        [(watched, ErrorKind::Interrupted), (starved, ErrorKind::OutOfMemory)]
    {
        let error = life.advance(&gun, BigUint::from(1u8) << 1000u16).unwrap_err();
        assert_eq!(error.kind(), expected);
        let reached = error.reached().unwrap();
        assert_ne!(reached.generation(), &BigUint::ZERO);
        assert_eq!(&Simulator::new().advance(&gun, reached.generation().clone()).unwrap(), reached);
    }
}

#[test]
fn a_flag_cancels_and_can_be_cleared() {
    let cancel = Arc::new(AtomicBool::new(true));
    let mut life = Simulator::new().with_monitor(cancel.clone()).with_memory(1 << 24);
    let glider = with_cells(World::default(), &GLIDER);
    let kinds =
        [kind(life.read(GUN)), kind(life.advance(&glider, 4)), kind(life.identify(&glider))];
    assert_eq!(kinds, [ErrorKind::Interrupted; 3]);
    cancel.store(false, Ordering::Relaxed);
    assert_eq!(life.advance(&glider, 4).unwrap().cell(3, 3), Some(Colour::Black));
}

const _: fn() = || {
    fn can_be_shared<T: Send + Sync + 'static>() {}
    can_be_shared::<(Simulator, World, Rule, Grid, LiveCell, Identity, Loaded, Warning, Error)>();
};

#[test]
fn a_rule_file_gives_states_that_can_be_set_run_and_saved() {
    let table =
        "@RULE Fade\n@TABLE\nn_states:6\nneighborhood:vonNeumann\nsymmetries:none\n5,0,0,0,0,4";
    let pattern = &b"x = 1, y = 1, rule = Fade\nE!"[..];
    let mut life = Simulator::new();
    assert_eq!(kind(life.read(pattern)), ErrorKind::Unsupported);
    for taken in ["Immigration", "HighLife", "LifeHistory"] {
        let renamed = table.replace("Fade", taken);
        assert_eq!(kind(life.add_rule(renamed.as_bytes())), ErrorKind::Malformed);
    }
    let rule = life.add_rule(table.as_bytes()).unwrap();
    assert_eq!((rule.states(), rule.to_string()), (6, "Fade".into()));

    let mut world = World::new(Grid::Plane, rule).unwrap();
    assert_eq!(kind(world.set_state(0, 0, 6)), ErrorKind::OutOfRange);
    world.set_state(0, 0, 5).unwrap();
    assert_eq!(life.read(pattern).unwrap().world, world);
    let later = life.advance(&world, 1).unwrap();
    assert_eq!(Vec::from_iter(later.cells_in(0..1, 0..1).map(|cell| cell.state)), [4]);

    let mut saved = Vec::new();
    life.write(&later, Format::Rle, &mut saved).unwrap();
    assert_eq!(Simulator::new().read(&saved[..]).unwrap().world.state(0, 0), 4);
    assert_eq!("WireWorld".parse::<Rule>().unwrap().states(), 4);
}

#[test]
fn every_grid_is_typed_and_comes_back() {
    use lifesh::Axis;
    for (suffix, grid) in [
        ("T0,20", Grid::Tube { across: Axis::Y, side: 20 }),
        ("P7,0", Grid::Strip { across: Axis::X, side: 7 }),
        ("T30+5,20", Grid::ShiftedTorus { width: 30, height: 20, along: Axis::X, by: 5 }),
        ("K30,20*", Grid::KleinBottle { width: 30, height: 20, along: Axis::Y, is_shifted: false }),
        ("C4,3", Grid::CrossSurface { width: 4, height: 3 }),
        ("S9", Grid::Sphere { side: 9 }),
    ] {
        assert_eq!(suffix.parse::<Grid>().unwrap(), grid);
        assert_eq!(World::new(grid.clone(), Rule::default()).unwrap().grid(), grid);
    }
    assert_eq!(kind(World::new(Grid::Sphere { side: 0 }, Rule::default())), ErrorKind::OutOfRange);
}

#[test]
fn a_built_in_pattern_is_turned_moved_renamed_and_given_another_rule() {
    let mut life = Simulator::new();
    let gun = life.built_in("gosper-gun").unwrap();
    let found = life.identify(&gun).unwrap();
    assert_eq!((found.kind(), found.period()), (IdentityKind::Gun, Some(30)));
    assert!(Simulator::built_in_names().all(|name| life.built_in(name).is_ok()));

    let row = with_cells(World::default(), &[(0, 0), (1, 0), (2, 0), (0, 1)]);
    let turned = life.moved(&life.turned(&row, lifesh::Turn::Clockwise).unwrap(), 10, -1).unwrap();
    assert_eq!(turned, with_cells(World::default(), &[(10, -1), (11, -1), (11, 0), (11, 1)]));
    assert_eq!(kind(life.moved(&life.built_in("glider").unwrap(), 99, 0)), ErrorKind::OutOfRange);

    let mut world = row;
    world.set_name("Two\nlines");
    world.set_rule("B36/S23".parse().unwrap()).unwrap();
    let mut file = Vec::new();
    life.write(&world, Format::Rle, &mut file).unwrap();
    let read = life.read(&file[..]).unwrap().world;
    assert_eq!((read.name(), read.rule().to_string()), (Some("Two lines"), "B36/S23".into()));
    assert_eq!(
        kind(life.built_in("wireworld").unwrap().set_rule(Rule::default())),
        ErrorKind::OutOfRange
    );
}

#[cfg(all(feature = "image", feature = "search"))]
#[test]
fn a_parent_leads_to_its_child_and_a_picture_is_read_back() {
    let mut life = Simulator::new();
    let world = life.built_in("glider").unwrap();
    let parent = life.parent(&world, 2).unwrap().unwrap();
    let cells = |world: &World| places(world.cells_in(0..99, 0..99));
    assert_eq!(cells(&life.advance(&parent, 1).unwrap()), cells(&world));
    let mut file = Vec::new();
    life.write_png(&world, 5, &mut file).unwrap();
    assert_eq!(cells(&life.read(&file[..]).unwrap().world), cells(&world));
}
