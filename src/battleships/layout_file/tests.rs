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
            ",A,B,C,D,E,F,G,H,I,J\n{},,,,,,,,,,\n",
            grid("", ",", |at, row| format!("{},{row}", at + 1))
        ),
        format!("  ABCDEFGHIJ\n{}", grid("-", "", |at, row| format!("{:2}{row}", at + 1))),
        format!("  12345678910\n{}", grid("_", "", |at, row| format!("{0} {row} {0}", letter(at)))),
        format!("+---------------------+\n{}", grid(".", " ", |_, row| format!("| {row} |"))),
        format!("0123456789\n{}", plain("0", "").replace('X', "1")),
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
        (plain(".", "").replace("....XX....", "....XX..."), "9: this row has 9 cells"),
        (plain(".", "").replace("....XX....", "....XX....."), "9: this row has 11 cells"),
        (plain(".", "").replacen("..........\n", "", 1), "1: this grid has 9 rows"),
        (empty_water.replacen('X', "", 1), "1: in this grid, ships are on 9 cells"),
        (format!("{empty_water},,,,,,,,,\n{empty_water}"), "1: from here on it is unclear"),
        (format!("{SHIPS}\nb1b4 d10f10 i5i6 g1"), "2: give each ship from end to end"),
        (plain(".", "") + "..........", "11: a grid has 10 rows, which leaves 1 row"),
        ("Nothing here\n".into(), "1: no layout found"),
        ("y\n".repeat(2000), "1001: 1,000 lines in a row"),
        ("x".repeat(1 << 20), "1: it is longer than"),
    ];
    for (text, cause) in cases {
        let refusal = layouts(&text, &format!("{RULES} touching no")).unwrap_err();
        assert!(refusal.starts_with(cause), "{refusal}, not {cause}");
    }
}
