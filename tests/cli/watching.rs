//! `replay` and `play`.

use rollcast::battleships::Cell;

use crate::Folder;

#[test]
fn the_example_game_of_ludo() {
    let game = Folder::new().ok("replay ludo --size 20 --dice 1,6,5,6,2,5,6,6,6,4,2");
    let numbers = " 1  2  3  4  5  6  7  8  9 10 11 12 13 14 15 16 17 18 19 20";
    assert!(game.starts_with(&format!(
        "Turn: 1\nThrows: 1\n-- ##{}\n{numbers}\n\nTurn: 2\nThrows: 6 5\n",
        " --".repeat(18)
    )));
    let fields: Vec<_> = game.lines().filter_map(|line| Some(line.find("##")? / 3 + 1)).collect();
    assert_eq!(fields, [2, 13, 13, 18, 18, 18, 20]);
    assert!(game.ends_with("\n\nThe game ended in 7 turns.\n"));
}

#[test]
fn the_example_game_of_pix_in_every_reading() {
    let ending = "leg 4
Mat: 1, Pat: 2
M in Home . . . . . . . . . Finish
     Home . . . . . . . . P Finish

leg 5
Mat: 6, 2, Pat: 1
Home . . . . . . . M . Finish
Home . . . . . . . . . P in Finish

P wins!
";
    for sixes in ["chain", "once"] {
        for step in ["", "--capture turn", "--move sum"] {
            let rules = format!("--length 10 --legs 6 --sixes {sixes} {step}");
            let game =
                Folder::new().ok(&format!("replay pix {rules} --dice 5,3,2,5,1,6,1,1,2,6,2,1"));
            assert!(
                game.starts_with("leg 1\nMat: 5, Pat: 3\nHome . . . . M . . . . Finish\n")
                    && game.ends_with(ending)
            );
        }
    }
}

#[test]
fn long_tracks_wrap() {
    for game in
        ["ludo --size 150", "ludo --size 12000", "pix --length 100", "pix --length 5000 --legs 40"]
    {
        assert!(
            Folder::new()
                .ok(&format!("replay {game} --seed 1"))
                .lines()
                .all(|line| line.len() <= 80),
            "{game}"
        );
    }
}

#[test]
fn a_person_is_asked_again_at_no_cost() {
    let folder = Folder::new();
    let computer = folder.ok("replay battleships --seed 6");
    let shots: Vec<_> =
        computer.lines().filter_map(|line| line.strip_prefix("Shot ")?.split_once(": ")).collect();
    let mut input = b"a20\na0\nk1\n\xc4\x8d1\n\n\xff\nhint\n".to_vec();
    for (_, cell) in &shots {
        input.extend(format!(" {} {}\n", cell[..1].to_uppercase(), &cell[1..]).repeat(2).bytes());
    }
    let game = folder.feed("rollcast play battleships --seed 6", &input);
    let count = shots.len();
    assert_eq!(game.out.matches("No shot: ").count(), 6 + count - 1);
    assert!(game.out.contains("Higher numbers mark better shots") && game.out.contains(" 99"));
    assert!(game.out.ends_with(&format!(
        "sunk in {count} shots.\nThe computer (hunt) needs {count} shots on this fleet.\n"
    )));
    folder.fails("play battleships", 1, &["the input ended after 0 shots"]);
}

#[test]
fn explain_shows_the_map_that_each_shot_was_chosen_from() {
    let folder = Folder::new();
    for strategy in ["density", "posterior", "lookahead"] {
        let replay = format!("replay battleships --rules classic --seed 2 --strategy {strategy}");
        let (plain, explained) = (folder.ok(&replay), folder.ok(&format!("{replay} --explain")));
        assert_eq!(plain.lines().count(), explained.lines().count());
        assert!(
            plain
                .lines()
                .zip(explained.lines())
                .all(|(plain, explained)| explained.starts_with(plain))
        );
        let shots: Vec<_> = explained.split("Shot ").skip(1).collect();
        assert!(shots.len() >= 17);
        for shot in shots {
            // The shot, its answer, the columns' numbers, and then each row with its map beside it.
            let lines: Vec<_> = shot.lines().collect();
            let cell: Cell = lines[0].split_once(": ").unwrap().1.parse().unwrap();
            let map = lines[3 + cell.row].split_whitespace().skip(12);
            assert_eq!(map.collect::<Vec<_>>()[cell.column], "99", "{strategy}: {shot}");
        }
    }
}

#[test]
fn a_brief_replay_and_its_json_have_a_line_and_an_object_for_each_move() {
    let folder = Folder::new();
    for (game, first, moves) in [
        ("ludo --dice 1,6,5,6,2,5,6,6,6,4,2", "Turn 1: throws 1, field 2", 7),
        (
            "pix --length 10 --dice 5,3,2,5,1,6,1,1,2,6,2,1",
            "Leg 1: Mat rolls 5, Pat rolls 3; Mat on 5, Pat on 3",
            5,
        ),
        ("battleships --seed 7", "Shot 1: ", 58),
    ] {
        let (whole, brief) =
            (folder.ok(&format!("replay {game}")), folder.ok(&format!("replay {game} --brief")));
        assert!(
            brief.starts_with(first) && whole.ends_with(brief.split_once("\n\n").unwrap().1),
            "{brief}"
        );
        assert_eq!(brief.lines().take_while(|line| !line.is_empty()).count(), moves);
        assert_eq!(folder.ok(&format!("replay {game} --json game.json")), whole);
        let json: serde_json::Value = serde_json::from_str(&folder.read("game.json")).unwrap();
        assert_eq!(json["moves"].as_array().unwrap().len(), moves);
    }
    assert_eq!(folder.names(), ["game.json"]);
}

#[test]
fn a_person_can_ask_for_help_and_quit() {
    let game = Folder::new().feed("rollcast play battleships --seed 6", b"help\na1\nQuit\nb1\n");
    assert!(
        game.status == Some(0)
            && game.out.contains("give up")
            && game.out.ends_with("Shot 2: Quit\n")
    );
}

#[test]
fn the_computer_shoots_back_and_the_first_to_sink_a_fleet_wins() {
    let play = "rollcast play battleships --rules classic --size 4 --fleet 3,2 --layout 'a1-a3 c1-c2' --against density --my-layout 'b1-b3 d3-d4' --seed 1";
    let won = Folder::new().feed(play, b"a1\na2\na3\nc1\nc2\n");
    assert_eq!((won.status, won.out.matches("density fires back").count()), (Some(0), 4));
    for part in ["Still afloat: 2\n", "You win!", "The hidden fleet", "you rank 1 of 9", "[X]"] {
        assert!(won.out.contains(part), "{part}: {}", won.out);
    }
    let lost = Folder::new()
        .feed(play, b"b1\nb2\nb3\nb4\nd1\nd2\nd3\nd4\na4\nc3\nc4\na1\na2\na3\nc1\nc2\n");
    assert!(lost.status == Some(0) && lost.out.contains("You lose"), "{}", lost.out);
    let given_up = Folder::new()
        .feed("rollcast play battleships --rules classic --against hunt --seed 4", b"a1\nquit\n");
    assert!(given_up.out.contains("Shot 1: a1 (8% to hit) cost"), "{}", given_up.out);
    Folder::new().fails("play battleships --against hunt --my-layout a1-a4", 2, &["--my-layout"]);
}
