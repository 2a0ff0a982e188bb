use super::*;
use crate::battleships::testing::rules;

fn told(record: &GameRecord) -> String {
    let shots =
        record.shots.iter().map(|&(square, reply)| Shot::of(record.rules.grid(), square, reply));
    crate::text::list(shots, ", ")
}

fn of_shots(text: &str) -> Result<String, String> {
    GameRecord::of_shots(&rules("classic size 4 fleet 2,1"), text).map(|record| told(&record))
}

fn of_board(switches: &str, text: &str) -> Result<String, String> {
    let rules = &rules(&format!("classic size 3x4 fleet 3,2 {switches}"));
    let board = MarkedBoard::read(text.as_bytes(), rules)
        .map_err(|(line, cause)| format!("{line}: {cause}"))?;
    board.into_record(rules).map(|record| told(&record))
}

#[test]
fn shots_are_read_as_people_type_them() {
    let clean = "a1 miss, b2 hit, b3 sunk 2, d4 sunk 1";
    for text in [
        clean,
        "Shot 1: a1 miss\nShot 2: b2 hit\n3. b3 sunk 2\nd4 done\n\na . ? ? ?\n\nThe fleet was sunk in 4 shots.",
        "A1: Miss\r\nB 2: Hit\r\n\r\n3b: Hit and sunk (2)\r\nd4 done.",
        "a1\nmiss\nb,2,hit;b3 sunk 2,d4 done,",
        "cell,answer\na1,miss\nb2,hit\nb3,sunk,2\nd4,sunk 1\n",
        "Our game\n,cell,answer\n0,a1,miss\n1,b2,hit\n2,b3,sunk 2\n3,d4,sunk 1\n",
        "Miss at a1, 2. hit b2, sunk 2 at b3, done: d4",
        "1) a1 miss\n2) b2 hit\n3) b3 hit, sunk (2)\n4) d4 sunk 1",
        "a1 - miss, b2-hit, b-3 -> sank 2, d4 = Hit and sunk 1!",
        "| # | Cell | Result |\n|---|---|---|\n| 1 | A1 | water |\n| 2 | B2 | hit |\n| 3 | B3 | sunk 2 |\n| 4 | D4 | done |",
        "[('a1', 'miss'), ('b2', 'hit'), ('b3', 'sunk 2'), ('d4', 'sunk 1')]",
        r#"[{"cell": "a1", "answer": "miss"}, {"b2": "hit", "b3": "sunk 2", "d4": "done"}]"#,
    ] {
        assert_eq!(of_shots(text).as_deref(), Ok(clean));
    }
    assert_eq!(of_shots(" ").as_deref(), Ok(""));
}

#[test]
fn the_ships_of_the_boxed_game_go_by_their_names() {
    let last = |switches: &str, text: &str| {
        let record = GameRecord::of_shots(&rules(&format!("classic {switches}")), text)?;
        Ok::<_, String>(told(&record).rsplit(", ").next().unwrap().to_owned())
    };
    for (switches, text, shot) in [
        ("", "a1 hit, a2 sunk destroyer", "a2 sunk 2"),
        ("size 4 fleet 3,2", "a1 hit, a2 hit, a3: You sank my Submarine!", "a3 sunk 3"),
        ("", "a1 hit, a2 sunk patrol boat, c1 hit, c2 hit, c3 sunk destroyer", "c3 sunk 3"),
        ("feedback ship", "a1 hit cruiser, c1 hit submarine", "c1 hit ship 4"),
        ("feedback cells", "a1 hit, a2 sunk destroyer a1-a2", "a2 sunk 2 a1-a2"),
    ] {
        assert_eq!(last(switches, text).as_deref(), Ok(shot));
    }
    for (switches, text, cause) in [
        ("fleet 4,3,2,2,1", "a1 hit, a2 sunk destroyer", "give the ship's length"),
        ("", "a1 hit, a2 hit, a3 sunk 3 destroyer", "('a3 sunk 3 destroyer')"),
        ("", "a1 hit, a2 sunk destroyer cruiser", "give a cell"),
        ("", "a1 hit carrier", "only feedback ship"),
    ] {
        assert!(last(switches, text).unwrap_err().contains(cause), "{:?}", last(switches, text));
    }
}

#[test]
fn a_wrong_shot_is_named() {
    for (text, cause) in [
        ("a1 miss, b2", "shot 2 ('b2'): give a cell and then miss, hit or sunk LENGTH"),
        ("a1 mis, b2 hit", "shot 1 ('a1 mis'): give a cell"),
        ("a1 miss b2 hit", "with a comma between shots"),
        ("a1 miss, a1 hit", "shot 1 went there already"),
        ("e1 miss", "rows are a to d"),
        ("a1 done", "last cell"),
        ("a1 hit, a2 miss, b1 miss, c3 miss", "shot 3 ('b1 miss'): no layout"),
    ] {
        assert!(of_shots(text).unwrap_err().contains(cause), "{:?}", of_shots(text));
    }
}

#[test]
fn a_board_is_read_with_or_without_labels() {
    for text in [
        "X?.?\n????\n????",
        "Shot 2: a3\nMiss\n   1  2  3  4\na  X  ?  .  ?\nb  ?  ?  ?  ?\nc  ?  ?  ?  ?\n\n",
        "+------+\nc | ???? |\nb | ???? |\na | X?.? |\n+------+\n    1234",
        "row,A,B,C\n1,X,?,?\n2,?,?,?\n3,.,?,?\n4,?,?,?",
        "#,4,3,2,1\na,,.,,X\nb,,,,\nc,,,,",
        "Hit and sunk (3): a1-a3\nX?.?\n????\n????\nX = hit, . = miss, ? = untried",
        "\u{feff}1;x;?;.;?\r2;?;?;?;?\r3;?;?;?;?",
    ] {
        assert_eq!(of_board("", text).as_deref(), Ok("a1 hit, a3 miss"));
    }
    for (text, cause) in [
        ("X?.?\n????", "1: 'X?.?' is no title, and fits no 3x4 grid: the grid here has 2"),
        ("X?.?\n???\n????", "2: '???' is no title, and fits no 3x4 grid: as a row it has 3"),
        ("????\nX?o?\n????", "1: b3 is 'o'. Write X"),
        ("?,?,?,?\nX,,?,?\n?,?,?,?", "1: b2 is empty"),
        ("X?.?\n????\n????\n\nX?.?\n????\n????", "5: this is a second board"),
    ] {
        assert!(of_board("", text).unwrap_err().starts_with(cause), "{:?}", of_board("", text));
    }
}

#[test]
fn a_board_serves_only_if_it_tells_what_was_sunk() {
    assert_eq!(
        of_board("", "XX.?\n..??\n????").as_deref(),
        Ok("a1 hit, a2 sunk 2, a3 miss, b1 miss, b2 miss")
    );
    assert!(of_board("", "XX??\n????\n????").unwrap_err().contains("--shots"));
    assert_eq!(of_board("feedback hit", "XX??\n????\n????").as_deref(), Ok("a1 hit, a2 hit"));
    assert!(
        of_board("feedback ship", "X???\n????\n????")
            .unwrap_err()
            .contains("which ship was hit at a1")
    );
    assert!(of_board("", "X.??\n.???\n????").unwrap_err().contains("at b1 miss: no layout"));
}

#[test]
fn with_letters_across_the_top_each_cell_keeps_its_name() {
    let read = |text: &str| MarkedBoard::read(text.as_bytes(), &rules("size 3 fleet 2")).unwrap();
    assert_eq!(read("  A B C\n1 ? ? X\n2 . ? ?\n3 ? ? ?"), read("?.?\n???\nX??"));
    assert!(
        of_board("", "A B C D\n????\n????\n????")
            .unwrap_err()
            .contains("so this board has size 4x3")
    );
}
