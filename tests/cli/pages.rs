//! `--html`. `.ci/pages.sh` opens such pages in a browser.

use crate::Folder;

fn page(args: &str) -> String {
    Folder::new().ok(&format!("{args} --html -"))
}

/// The text of a page between the first `start` and the `end` after it, without tags.
fn text(page: &str, start: &str, end: &str) -> String {
    let part = page.split_once(start).unwrap_or_else(|| panic!("no {start}")).1;
    let part = part.split_once(end).unwrap().0;
    part.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect()
}

fn body(page: &str) -> String {
    text(page, "<body>", "<footer>")
}

fn assert_in_order(page: &str, parts: &[&str]) {
    let body = body(page);
    let places = Vec::from_iter(parts.iter().map(|part| body.find(part)));
    assert!(places[0].is_some() && places.is_sorted(), "{parts:?} are at {places:?}");
}

#[test]
fn each_page_holds_the_command_that_makes_it_again() {
    for (args, verdict) in [
        ("run ludo -n 1000", "A game takes"),
        ("compare battleships -n 1000 --strategy hunt,density", "density needs the fewest shots"),
        (
            "compare battleships --rules classic -n 2000 --strategy parity,density --placement uniform,edge",
            "The winner changes",
        ),
        ("exact pix", "Mat wins: 48.2074%"),
        ("worst battleships -n 1000 --keep 1", "The worst layout"),
        ("review battleships -n 5", "hunt needs"),
        ("advise battleships --size 5 --fleet 3,2", "The best shot"),
        ("replay battleships", "The fleet was sunk"),
    ] {
        let folder = Folder::new();
        let page_of = |args: &str| {
            folder.ok(args);
            folder.read("page.html")
        };
        let verdict_of = |page: &str| text(page, "class=\"verdict\">", "</p>");
        let page = page_of(&format!("{args} --html page.html"));
        assert!(verdict_of(&page).starts_with(verdict), "{args}: {}", verdict_of(&page));
        assert!(page.contains("<svg") && !page.contains("NaN"), "{args}");
        let command = text(&page, "To make it again:</p><pre>rollcast ", "</pre>");
        assert_eq!(verdict_of(&page_of(&command)), verdict_of(&page));
        assert_eq!(folder.names(), ["page.html"]);
    }
}

#[test]
fn titles_and_the_names_of_files_and_bots_stay_text() {
    let folder = Folder::new();
    folder.write("<i>.txt", "a1-a3 c1-c2");
    let rules = "battleships --size 4 --fleet 3,2 --layouts 'own=<i>.txt' --bot 'b=env X=</script><i> rollcast bot --strategy hunt'";
    for command in ["run -n 10", "replay"] {
        let page = folder.ok(&format!("{command} {rules} --title '</title><i>Cup' --html -"));
        assert!(page.contains("&lt;i&gt;.txt") && !page.contains("<i>"));
        assert_eq!(text(&page, "<title>", "</title>"), "&lt;/title&gt;&lt;i&gt;Cup");
        assert_in_order(&page, &["Cup", "battleships"]);
    }
}

#[test]
fn the_reason_for_a_forfeit_stays_text() {
    let bot = r#"--bot "bad=sh -c 'echo ready; yes \"<i>\"'" --on-failure forfeit"#;
    let page = page(&format!("compare battleships --size 4 --fleet 2 -n 5 {bot}"));
    assert!(text(&page, "Forfeits", "To see it").contains("&lt;i&gt;") && !page.contains("<i>"));
}

#[test]
fn a_huge_sweep_makes_a_small_page_that_says_what_it_leaves_out() {
    let page = page("exact pix --length 5..30 --legs 1..400");
    assert!(page.len() < 600_000, "{}", page.len());
    let notes =
        ["300 of up to 400 points", "8 of 26 curves", "Mean legs", "histograms are left out"];
    assert_in_order(&page, &[&notes[..], &["9,400 more rows"]].concat());
}

#[test]
fn a_page_has_the_rows_that_the_terminal_cuts() {
    let args = "exact ludo --size 10..209";
    assert!(Folder::new().ok(args).contains("80 more rows"));
    assert_eq!(page(args).matches("<tr>").count(), 201);
}

#[test]
fn a_long_tail_is_cut_and_the_mode_is_stated() {
    let page = page("run ludo --rules snakes -n 100k --seed 1 --check");
    assert_in_order(&page, &["commonest number of turns", "22 (exact)", "The tail beyond 1"]);
    assert!(!page.contains("in bins of"));
}

#[test]
fn few_games_get_wide_bins() {
    assert!(page("run ludo --rules snakes -n 100 --seed 1").contains("in bins of"));
}

#[test]
fn a_difference_starts_with_the_baseline_or_else_with_the_better_strategy() {
    let args =
        "compare battleships --size 5 --fleet 3,2 --strategy hunt,parity,random -n 200 --seed 1";
    let differences = |args: &str| text(&page(args), "Differences in", "</figure>");
    assert!(differences(args).contains("parity − hunt -"));
    let gains = differences(&format!("{args} --baseline random"));
    assert!(gains.contains("random − hunt ") && !gains.contains("random − hunt -"), "{gains}");
}

#[test]
fn the_plots_of_a_race_say_that_they_are_of_one_player() {
    let page = page("exact ludo --size 10,20 --players 3");
    assert_in_order(&page, &["Mean turns of one player alone", "games of one player alone"]);
}

#[test]
fn a_replay_maps_the_past_fleets() {
    let page = page("replay battleships --size 4 --fleet 3,2 --past 1 --seed 1");
    assert!(page.contains("Percent of the 1 past fleet with"));
    assert_eq!(page.matches(">100</text>").count(), 5);
}

#[test]
fn exact_values_are_named_once_in_each_plot() {
    let page = page("run ludo --size 5..12 -n 1k --seed 1 --check");
    assert_eq!(page.matches("</svg>exact").count(), page.matches("<figure").count());
}

#[test]
fn heat_maps_come_last_and_are_all_there_or_counted() {
    let args = "compare battleships --strategy hunt,parity -n 40 --seed 1 --heatmap /dev/null";
    let all = page(&format!("{args} --placement uniform,edge,human,cluster,apart"));
    assert_eq!(all.matches("class=\"board\"").count(), 15);
    assert_in_order(&all, &["seed 1, 40 games", "Mean shots against", "p (Holm)", "Heat maps"]);
    assert!(page(&format!("{args} --size 90")).contains("2 of the 3 heat maps"));
}

#[test]
fn the_matrix_shows_a_tie_as_a_tie_and_the_best_in_the_strongest_colour() {
    let twins = "--bot 'twin=rollcast bot --strategy density' --strategy density,twin,random";
    let args = "compare battleships --size 5 --fleet 3,2 --placement uniform,edge -n 100 --seed 1";
    let marks = |page: &str| ["*", "="].map(|mark| page.matches(&format!("<b>{mark}</b>")).count());
    assert_eq!(marks(&page(&format!("{args} {twins}"))), [0, 4]);
    let clear = page(&format!("{args} --strategy density,random"));
    assert_eq!(marks(&clear), [2, 0]);
    assert_eq!(text(&clear, "--shade:0.60\">", "</td>").chars().last(), Some('*'));
}

#[test]
fn a_tournament_leads_with_its_ranking_and_draws_a_parameter() {
    let bots = "-L w 2,100,20,5,7 --bot 'w{w}=env W={w} rollcast bot --strategy hunt'";
    let page = page(&format!("compare battleships --size 5 --fleet 3,2 -n 40 --seed 1 {bots}"));
    assert_in_order(&page, &["forfeits", "in a duel", "Mean shots of w{w}", "Differences in"]);
    let points = text(&page, "data-points=\"", "\"");
    let values = Vec::from_iter(points.split(',').filter_map(|point| point.split(' ').nth(1)));
    assert_eq!(values, ["2", "5", "7", "20", "100"]);
}

#[test]
fn long_lists_get_short_labels_and_are_spelled_out_once() {
    let jumps = "2:12,3:13,4:14,5:15,6:16,7:17";
    let page = page(&format!("run ludo --jumps {jumps} --jumps {jumps},19:8 -n 100 --seed 1"));
    assert_in_order(&page, &["List 1 2to12+3to13", "List 2 2to12+3to13"]);
    assert!(body(&page).contains("jumps list 2") && body(&page).matches("7to17").count() == 2);
}

#[test]
fn an_explained_replay_has_the_heat_map_of_each_shot() {
    let folder = Folder::new();
    folder
        .ok("replay battleships --strategy density --seed 1 --explain --html a.html --json a.json");
    let (page, game) = (folder.read("a.html"), folder.read("a.json"));
    let shots = game.matches("\"answer\"").count();
    assert!(shots > 0);
    assert_eq!([page.matches("data-heat=").count(), game.matches("\"heat\"").count()], [shots; 2]);
}

#[test]
fn the_best_shot_is_marked_and_a_dot_is_always_a_miss() {
    let advice = page("advise battleships --size 5 --fleet 3,2 --shots 'a1 hit, b1 miss'");
    assert!(advice.contains("<rect class=\"best\" x=\"50\" y=\"20\""), "a2 has no mark");
    assert_in_order(&advice, &["the best shot", "Xhit", "•miss", "Best shots a2"]);
    let worst = body(&page("worst battleships --size 5 --fleet 3,2 -n 1000 --keep 1"));
    assert!(worst.contains("water") && !worst.contains('•'));
}

#[test]
fn a_game_of_pix_names_its_winner() {
    assert_in_order(&page("replay pix --length 2 --dice 2,1"), &["Mat wins.", "Leg 1"]);
}
