//! `--html`. `.ci/pages.sh` opens such pages in a browser.

use crate::Folder;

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
        let verdict_of = |args: &str| {
            folder.ok(args);
            folder
                .read("page.html")
                .split("class=\"verdict\">")
                .nth(1)
                .unwrap()
                .split('<')
                .next()
                .unwrap()
                .to_owned()
        };
        let first = verdict_of(&format!("{args} --html page.html"));
        let page = folder.read("page.html");
        assert!(
            first.starts_with(verdict) && page.contains("<svg") && !page.contains("NaN"),
            "{args}: {first}"
        );
        let command = page.rsplit("<pre>rollcast ").next().unwrap().split('<').next().unwrap();
        assert_eq!(verdict_of(command), first);
        assert_eq!(folder.names(), ["page.html"]);
    }
}

#[test]
fn names_of_files_and_bots_stay_text() {
    let folder = Folder::new();
    folder.write("<i>.txt", "a1-a3 c1-c2");
    let rules = "battleships --size 4 --fleet 3,2 --layouts 'own=<i>.txt' --bot 'b=env X=</script><i> rollcast bot --strategy hunt'";
    for command in ["run -n 10", "replay"] {
        let page = folder.ok(&format!("{command} {rules} --html -"));
        assert!(page.contains("&lt;i&gt;.txt") && !page.contains("<i>"));
    }
}

#[test]
fn a_huge_sweep_makes_a_small_page() {
    let page = Folder::new().ok("exact pix --length 5..30 --legs 1..400 --html -");
    assert!(page.len() < 500_000 && page.contains("8 of 26 curves"));
}
