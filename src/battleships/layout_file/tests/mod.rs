mod styles;

use super::read;
use crate::battleships::layout::spelled;
use crate::battleships::testing::rules;

const RULES: &str = "classic size 10 fleet 4,3,2,1";
const SHIPS: &str = "b1-b4 d10-f10 i5-i6 g1";
const GRID: [&str; 10] = [
    "..........",
    "XXXX......",
    "..........",
    ".........X",
    ".........X",
    ".........X",
    "X.........",
    "..........",
    "....XX....",
    "..........",
];

fn layouts(text: &str, under: &str) -> Result<Vec<String>, String> {
    let rules = rules(under);
    let hulls =
        read(text.as_bytes(), &[&rules]).map_err(|(line, cause)| format!("{line}: {cause}"))?;
    Ok(hulls[0].chunks(rules.fleet().len()).map(|fleet| spelled(rules.grid(), fleet)).collect())
}

/// The grid with this water between cells, and each row as `dress` makes it.
fn grid(water: &str, between: &str, dress: impl Fn(usize, String) -> String) -> String {
    let cells = |row: &str| {
        Vec::from_iter(row.chars().map(|cell| if cell == '.' { water } else { "X" })).join(between)
    };
    GRID.iter().enumerate().map(|(at, row)| dress(at, cells(row)) + "\n").collect()
}

fn plain(water: &str, between: &str) -> String {
    grid(water, between, |_, row| row)
}

#[test]
fn every_spelling_gives_the_same_layout() {
    let letter = |at: usize| char::from(b'A' + at as u8);
    let mut spellings = vec![
        "G1, I6-I5; B4 - B1\tf10–d10  # mine\r".to_string(),
        "Layout 1: b1:b4 d10:f10 i5:i6 g1\n".into(),
        format!("\"layout\"\n# a1-a2\n1. {SHIPS}\n\n"),
        format!("Battleship\n==========\n{}----------\n", plain(".", "")),
        format!("My fleet,,,,,,,,,\n,,,,,,,,,\n{},,,,,,,,,\n", plain("0", ",")),
        format!(
            "  1 2 3 4 5 6 7 8 9 10\n{}",
            grid("~", " ", |at, row| format!("{} {row}", letter(at)))
        ),
        format!(
            ",1,2,3,4,5,6,7,8,9,10\n{},,,,,,,,,,\n",
            grid("", ",", |at, row| format!("{},{row}", at + 1))
        ),
        format!("  1234567890\n{}", grid("-", "", |at, row| format!("{:2}{row}", at + 1))),
        format!("  12345678910\n{}", grid("_", "", |at, row| format!("{0} {row} {0}", letter(at)))),
        format!("+---------------------+\n{}", grid(".", " ", |_, row| format!("| {row} |"))),
        format!("0123456789\n{}", plain("0", "").replace('X', "1")),
        format!("#1000\n{}", plain(".", "")),
        plain(".", "").trim().replace('\n', "/") + "\n",
        "P2\n#a1-a2 c3\nb1..b4 d10 to f10, i5->i6 g1\n".into(),
        format!(
            "|---|---|---|---|---|---|---|---|---|---|---|\n{}",
            grid(" ", " | ", |at, row| format!("| {} | {row} |", letter(at)))
        ),
        grid(" ", "|", |_, row| format!("|{row}|\n+-+-+-+-+-+-+-+-+-+-+")),
        grid("0", ", ", |_, row| format!("[{row}],")),
        grid(".", ";", |_, row| format!(";{row}")),
        grid(".", "", |_, row| format!("\t{row}\r")),
        plain("0.0", " ").replace('X', "1.0"),
        plain("\"\"", ",").replace('X', "\"Carrier\""),
    ];
    for water in [".", "0", "~", "-", "_", ""] {
        let parted =
            ["\t", ",", ";", " ", ""].into_iter().take(if water.is_empty() { 3 } else { 5 });
        spellings.extend(parted.map(|between| plain(water, between)));
    }
    for text in spellings {
        assert_eq!(layouts(&text, RULES), Ok(vec![SHIPS.into()]), "{text}");
        for between in ["", "\n"] {
            let twice = format!("\u{feff}{text}{between}{text}");
            assert_eq!(layouts(&twice, RULES), Ok(vec![SHIPS.into(); 2]), "{twice}");
        }
    }
}

#[test]
fn marks_tell_touching_ships_apart() {
    let rules = "size 3x6 fleet 3,2 touching yes";
    assert_eq!(layouts("BBAAA.\n......\n......", rules), Ok(vec!["a3-a5 a1-a2".into()]));
    assert_eq!(layouts("XXX...\nXX....\n......", rules), Ok(vec!["a1-a3 b1-b2".into()]));
    assert!(layouts("XXXXX.\n......\n......", rules).unwrap_err().contains("more than one way"));
}

#[test]
fn a_wrong_layout_is_refused_by_line_and_reason() {
    let empty_water = plain("", ",");
    let cases = [
        (format!("{SHIPS}\nb1-b4 d10-f10 i5-i6"), "2: its ships have the lengths 4,3,2, but"),
        ("b1-b4 d10-f10 i5-i6 b2".into(), "1: b1-b4 and b2 overlap"),
        ("b1-b4 d10-f10 i5-i6 c5".into(), "1: b1-b4 and c5 touch"),
        ("b1-c4 d10-f10 i5-i6 g1".into(), "1: 'b1-c4' is not straight"),
        ("b1-b4 d11-f11 i5-i6 g1".into(), "1: 'd11-f11' is off the board"),
        ("b1-b4 d10-f1O i5-i6 g1".into(), "1: 'd10-f1O' is no ship"),
        (
            format!("\n{}", plain(".", "").replacen("X.........", "..........", 1)),
            "2: in this grid, ships are on 9 cells",
        ),
        (
            plain(".", "").replace("....XX....", ".....X.X.."),
            "1: in this grid, the marks do not form",
        ),
        (
            plain(".", "").replace("X.........\n..........", "..........\n...X......"),
            "1: in this grid, i5-i6 and h4 touch",
        ),
        (
            plain(".", "").replace("....XX....", "....XX..."),
            "9: '....XX...' is no title, and fits no 10x10 grid: as a row it has 9 cells",
        ),
        (plain(".", "").replace("....XX....", "....XX....."), "9: '....XX.....' is no title"),
        (
            plain(".", "").replacen("..........\n", "", 1),
            "1: 'XXXX......' is no title, and fits no 10x10 grid: the grid here has 9 rows",
        ),
        (empty_water.replacen('X', "", 1), "1: in this grid, ships are on 9 cells"),
        (
            format!("{empty_water},,,,,,,,,\n{empty_water}"),
            "11: the grid here can be read in two ways",
        ),
        (format!("{SHIPS}\nb1b4 d10f10 i5i6 g1"), "2: 'b1b4 d10f10 i5i6 g1' is in no known"),
        (plain(".", "") + "..........", "11: '..........' is no title"),
        ("Nothing here\n".into(), "1: there are only titles"),
        ("yes\n".repeat(2000), "1001: over 1,000 lines in a row"),
        ("x".repeat(1 << 20), "1: it is longer than"),
    ];
    for (text, cause) in cases {
        let refusal = layouts(&text, &format!("{RULES} touching no")).unwrap_err();
        assert!(refusal.starts_with(cause), "{refusal}, not {cause}");
    }
}

const SMALL: &str = "classic size 4 fleet 3,2";

/// Reads a text in which `/` ends a line.
fn small(text: &str) -> Result<String, String> {
    layouts(&text.replace('/', "\n"), SMALL).map(|layouts| layouts.join(", "))
}

#[test]
fn a_label_names_its_row_or_column() {
    for (text, layout) in [
        ("  1 2 3 4/d X X X ./c . . . ./b . . . X/a . . . X", "d1-d3 a4-b4"),
        ("  A B C D/1 X X X ./2 . . . ./3 . . . X/4 . . . X", "a1-c1 d3-d4"),
        ("4 X X X ./3 . . . ./2 . . . X/1 . . . X/  A B C D", "a4-c4 d1-d2"),
        ("3210/XXX. 0/.... 1/...X 2/...X 3", "a2-a4 c1-d1"),
        ("  А Б В Г/1 X X X ./2 . . . ./3 . . . X/4 . . . X", "a1-c1 d3-d4"),
        ("X X X . 4/. . . . 3/. . . X 2/. . . X 1/D C B A", "b4-d4 a1-a2"),
        (
            "A,B,C,D/1,1,1,0/0,0,0,0/0,0,0,2/0,0,0,2/1,1,1,0/2,2,0,0/0,0,0,0/0,0,0,0",
            "a1-c1 d3-d4, a1-c1 a2-b2",
        ),
    ] {
        assert_eq!(small(text).as_deref(), Ok(layout), "{text}");
    }
}

#[test]
fn what_people_and_programs_save_is_read() {
    for text in [
        "A,A,A,W/W,W,W,W/W,W,W,B/W,W,W,B",
        "SSSW/WWWW/WWWS/WWWS",
        "0 0 0 -1/-1 -1 -1 -1/-1 -1 -1 1/-1 -1 -1 1",
        "[[1 1 1 0]/ [0 0 0 0]/ [0 0 0 2]/ [0 0 0 2]]",
        "array([[1., 1., 1.,/  0.],/ [0., 0., 0., 0.],/ [0., 0., 0., 2.],/ [0., 0., 0., 2.]], dtype=float32)",
        "[['X' 'X' 'X' ' ']/ [' ' ' ' ' ' ' ']/ [' ' ' ' ' ' 'X']/ [' ' ' ' ' ' 'X']]",
        r#"{"name": "Anna", "board": [[1,1,1,0],[0,0,0,0],[0,0,0,1],[0,0,0,1]]}"#,
        r#"["XXX.", "....", "...X", "...X"]"#,
        "board = [/  \"XXX.\",/  \"....\",/  \"...X\",/  \"...X\"/]",
        "     [,1] [,2] [,3] [,4]/[1,] 1 1 1 0/[2,] 0 0 0 0/[3,] 0 0 0 1/[4,] 0 0 0 1",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"/\"1\",1,1,1,0/\"2\",0,0,0,0/\"3\",0,0,0,1/\"4\",0,0,0,1",
        "Cruiser,Cruiser,Cruiser,/,,,/,,,Destroyer/,,,Destroyer",
        "X,X,X//,,,X/,,,X",
        "X,X,X,./.,.,.,./,,,/.,.,.,X/.,.,.,X",
        "X,X,X,./,,,/.,.,.,X/.,.,.,X",
        "XXX./....//...X/...X",
        "XXX.//...X/...X",
        "*** /    /   */   *",
        "***//   */   *",
        "######/#XXX.#/#....#/#...X#/#...X#/######",
        "┌────┐/│■■■·│/│····│/│···■│/│···■│/└────┘",
        "[X][X][X][ ]/[ ][ ][ ][ ]/[ ][ ][ ][X]/[ ][ ][ ][X]",
        "⛴️⛴️⛴️🌊/🌊🌊🌊🌊/🌊🌊🌊🚤/🌊🌊🌊🚤",
        "---./..../...|/...|",
        "name,layout,score/Anna,a1-a3 c4-d4,17",
        "a1-a3 c4-d4 note: good",
        "[/  [/    1,/ 1,/ 1,/ 0/ ],/ [0,/0,0,0],[0,0,0,1],/[0,0,0,1]/]",
        "b = [/  [1, 1, 1, 0],  # cruiser/  [0, 0, 0, 0],/  [0, 0, 0, 1],/  [0, 0, 0, 1],/]",
        "[[ True  True  True False]/ [False False False False]/ [False False False  True]/ [False False False  True]]",
        r#"[["X","X","X",""],["","","",""],["","","","X"],["","","","X"]]"#,
        r#"{"id": 7, "board": [["C","C","C",null],[null,null,null,null],[null,null,null,"D"],[null,null,null,"D"]], "won": true}"#,
        "1110000000020002",
        "1,1,1,0,0,0,0,0,0,0,0,2,0,0,0,2",
        "1.000e+00 1.000e+00 1.000e+00 0.000e+00/0.000e+00 0.000e+00 0.000e+00 0.000e+00/0.000e+00 0.000e+00 0.000e+00 2.000e+00/0.000e+00 0.000e+00 0.000e+00 2.000e+00",
        ",0,1,2,3/0,1,1,1,0/1,0,0,0,0/2,0,0,0,1/3,0,0,0,1",
        "```/XXX./..../...X/...X/```",
        "| | 1 | 2 | 3 | 4 |/|:-:|:-:|:-:|:-:|:-:|/| **A** | X | X | X | |/| **B** | | | | |/| **C** | | | | X |/| **D** | | | | X |",
        "    1   2   3   4/  ╔═══╤═══╤═══╤═══╗/a ║ # │ # │ # │   ║/  ╟───┼───┼───┼───╢/b ║   │   │   │   ║/  ╟───┼───┼───┼───╢/c ║   │   │   │ # ║/  ╟───┼───┼───┼───╢/d ║   │   │   │ # ║/  ╚═══╧═══╧═══╧═══╝",
        "+---+---+---+---+/| X | X | X | - |/+---+---+---+---+/| - | - | - | - |/+---+---+---+---+/| - | - | - | X |/+---+---+---+---+/| - | - | - | X |/+---+---+---+---+",
        "  1 2 3 4/a O O O/b/c       O/d       O",
        "  1 2 3 4/ +-------+/a|O O O  |/b|       |/c|      O|/d|      O|/ +-------+",
        "XXX.  <- the cruiser/..../...X  # destroyer/...X",
        "X,X,X,.,a good place/.,.,.,.,/.,.,.,X,/.,.,.,X,",
        "Row 1: X X X ./Row 2: . . . ./Row 3: . . . X/Row 4: . . . X",
        "XXX./..../...X/...X/X = ship, . = water/C = Cruiser (3), D = Destroyer (2)",
        "=== Game 12 ===/Size 4 x 4, fleet 3, 2/4 4/XXX./..../...X/...X//Total: 1 layout",
        "Seed 1023, 12:30:45/X\tX\tX//\t\t\tX/\t\t\tX",
        "X,X,X,//,,,//,,,X//,,,X//",
        "1,0;1,0;1,0;0,0/0,0;0,0;0,0;0,0/0,0;0,0;0,0;1,0/0,0;0,0;0,0;1,0",
        "\x1b[1mXXX\x1b[0m./..../...\x1b[31mX/...X\x1b[0m",
        "1E+00 1 1.0 0/0 0 0 0.0/0 0 0 2/0 0 0 2",
        "anna/XXX./..../...X/...X/bob",
        r#"[{"board": ["XXX.", "....", "...X", "...X"], "ships": [3, 2]}]"#,
        "[1 1 1 0; 0 0 0 0; 0 0 0 2; 0 0 0 2]",
        "   1  2  3  4/A [S][S][S][ ]/B [ ][ ][ ][ ]/C [ ][ ][ ][S]/D [ ][ ][ ][S]",
        "sep=;/X;X;X;/;;;/;;;X/;;;X",
        "Флот/XXX./..../...X/...X",
        "Fleets Q1 2024 v2/Exported 2024-01-02 03:04, fleet 3,2/#1/a1-a3 c4-d4",
    ] {
        assert_eq!(small(text).as_deref(), Ok("a1-a3 c4-d4"), "{text}");
        let twice = small(&format!("XXX./..../...X/...X//{text}"));
        assert_eq!(twice.as_deref(), Ok("a1-a3 c4-d4, a1-a3 c4-d4"), "{text}");
    }
}

#[test]
fn a_header_is_never_given_to_the_wrong_grid() {
    let (plain, header) = ("XXX./..../...X/...X", "  A B C D");
    let rows = "1 X X X ./2 . . . ./3 . . . X/4 . . . X";
    assert_eq!(small(&format!("{plain}//{header}/{rows}")).unwrap(), "a1-a3 c4-d4, a1-c1 d3-d4");
    assert_eq!(small(&format!("{header}/{rows}//{plain}")).unwrap(), "a1-c1 d3-d4, a1-a3 c4-d4");
    for text in [format!("{plain}/{header}/{rows}"), format!("{header}/{rows}//{rows}")] {
        assert!(small(&text).unwrap_err().contains("in two ways"), "{text}");
    }
}

#[test]
fn a_title_may_hold_words_like_cells() {
    let text = "Fleets Q1 2024 v2\na1-a3 c1-c2 e5";
    assert_eq!(layouts(text, "classic size 5 fleet 3,2,1"), Ok(vec!["a1-a3 c1-c2 e5".into()]));
}

#[test]
fn no_part_of_a_layout_passes_for_a_title() {
    for text in [
        "A-2 A-4, C-1 D-1",
        "Anna: A-2 A-4, C-1 D-1",
        "A1 H 3",
        "00-02 23-33",
        "Anna: а2-а4 в1-г1",
        "Anna A2H3 C1V2",
        "e5 f7",
        "+ + + -/- - - -/- - - +/- - - -",
        "# XXX./# ..../# ...X/# ...X",
        "0 0/0 1",
        "Cruiser: A1/Destroyer: C4",
        "Anna: 00 02 23 33",
        "Anna a1a3 c4d4",
        "b,.,.,.,./a,X,X,X,./d,.,.,.,X/c,.,.,.,X",
        "XXX.  XXX./....  ..../...X  ...X/...X  ...X",
        "Cruiser A1 horizontal",
        "cruiser,0,0,down",
        "a1 a2 a3 c4 d4",
        "0 0 0 2",
        "00 02 23 33",
        "(0,0)-(0,2) (2,3)-(3,3)",
        r#"{"name": "cruiser", "x": 0, "y": 0}"#,
        "110/000/001",
        "**/   */   *",
        "SSSW/WWWW/WWWS",
        ",,,Destroyer/,,,Destroyer",
        "XXX./...X/...X/----",
        "XXX../...../...X./...X.",
        "row,B,C,D,E/1,X,X,X,./2,.,.,.,./3,.,.,.,X/4,.,.,.,X",
        "a X X X ./b . . . ./d . . . X/e . . . X",
    ] {
        let refusal = small(&format!("a1-a3 c4-d4/{text}")).expect_err(text);
        assert!(refusal.starts_with("2: "), "{text}: {refusal}");
    }
    for text in ["A1 H 3", "0 0 0 2"] {
        assert!(small(text).unwrap_err().contains("as in a1-a5 c3-f3"), "{text}");
    }
}

#[test]
fn a_named_layout_is_read_or_refused_and_never_skipped() {
    let after_a_good_one =
        |line| layouts(&format!("a1-a3 c4-d4\n{line}\n"), "classic size 4 fleet 3,2");
    for line in ["Game #2: a2-a4 c1-d1", "Fleet #2 a2-a4 c1-d1 # good", "#2 a2-a4 c1-d1"] {
        assert_eq!(after_a_good_one(line).unwrap()[1], "a2-a4 c1-d1");
    }
    for line in ["Anna: .XXX/..../X.../X...", "Anna,0111000020002000", "cruiser row 1 col 2"] {
        assert!(after_a_good_one(line).unwrap_err().starts_with("2: "), "{line}");
    }
}
