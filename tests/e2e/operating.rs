//! What an operator relies on: logs, backups and the process's own limits.

use std::fs::{self, File};
#[cfg(unix)]
use std::os::unix::{fs::FileTypeExt, net::UnixListener};
use std::path::Path;

use crate::harness::*;

/// The complaint, if it fails.
fn back_up(server: &Server, file: &Path) -> Result<(), String> {
    let mut backup = wuzi();
    backup.arg("backup").arg(file);
    let output = backup.env("WUZI_DATABASE", server.database()).output();
    match output.unwrap() {
        output if output.status.success() => {
            let said = String::from_utf8(output.stdout).unwrap();
            assert!(said.contains(file.to_str().unwrap()), "{said}");
            Ok(())
        }
        output => Err(String::from_utf8(output.stderr).unwrap()),
    }
}

#[tokio::test]
async fn the_log_is_json_on_request_and_holds_no_token_even_in_full_detail() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut command) = (folder.path().join("log"), wuzi());
    command
        .env("RUST_LOG", "trace")
        .env("WUZI_LOG_JSON", "true")
        .stderr(File::create(&path).unwrap());
    let mut server = Server::run(command, folder, &[]);
    let mut table = server.table(json!({})).await;
    table.resume(&server).await;
    table.play(BLACK_WINS).await;
    let browser = server.post("/api/guest", &json!({}));
    server.request("POST", "/api/guest", &[("cookie", browser.cookie())], "");
    server.stop();

    let log = fs::read_to_string(path).unwrap();
    let lines = log.lines().map(|line| serde_json::from_str(line).unwrap());
    let lines: Vec<Value> = lines.collect();
    let ended = lines
        .iter()
        .find(|line| line["fields"]["message"] == "a game ended");
    assert_has(
        ended.unwrap(),
        json!({"level": "INFO", "fields": {"room": table.room, "moves": 9}}),
    );
    let tokens = table
        .players
        .each_ref()
        .map(|player| player.welcome["token"].as_str());
    for token in tokens
        .into_iter()
        .chain([browser.cookie().split('=').nth(1)])
    {
        assert!(!log.contains(token.unwrap()), "a token is in the log");
    }
}

#[tokio::test]
async fn a_backup_that_is_copied_over_a_crashed_servers_database_is_whole() {
    let mut server = Server::start();
    let backup = server.database().with_file_name("backup.db");
    let mut table = server.table(json!({})).await;
    table.play("h8 h9").await;
    back_up(&server, &backup).unwrap();
    table.play("i8 i9").await;
    server.kill();

    fs::copy(backup, server.database()).unwrap();
    server.restart();
    assert_eq!(table.resume(&server).await["moves"], json!(["h8", "h9"]));
    table.play("a1").await;
    let database = rusqlite::Connection::open(server.database()).unwrap();
    let verdict = database.query_row("PRAGMA integrity_check", [], |row| row.get(0));
    assert_eq!(verdict, Ok("ok".to_owned()));
}

#[test]
fn a_backup_clears_away_what_a_killed_one_left_but_not_what_a_running_one_needs() {
    let (server, folder) = (Server::start(), tempfile::tempdir().unwrap());
    let [killed, running] = ["killed", "running"].map(|name| {
        let draft = folder.path().join(format!(".wuzi-backup-{name}"));
        fs::create_dir(&draft).unwrap();
        fs::write(draft.join("half"), "of a copy").unwrap();
        File::create(draft.join("lock")).unwrap()
    });
    drop(killed);
    running.lock().unwrap();
    back_up(&server, &folder.path().join("Mon.db")).unwrap();
    let left = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    let mut left = Vec::from_iter(left);
    left.sort();
    assert_eq!(left, [".wuzi-backup-running", "Mon.db"]);
}

#[cfg(unix)]
#[test]
fn a_backup_replaces_nothing_but_an_older_backup() {
    let server = Server::start();
    let beside = |name| server.database().with_file_name(name);
    fs::write(beside("notes.txt"), "precious").unwrap();
    let _socket = UnixListener::bind(beside("socket")).unwrap();
    for (name, words) in [
        ("notes.txt", "not an older backup"),
        ("socket", "not a file"),
        ("wuzi.db-wal", "a server's database"),
        ("wuzi.db-lock", "a server's database"),
        ("missing/copy.db", "its folder is missing"),
    ] {
        let complaint = back_up(&server, &beside(name)).unwrap_err();
        assert!(
            complaint.contains(name) && complaint.contains(words),
            "{complaint}"
        );
    }
    assert_eq!(fs::read_to_string(beside("notes.txt")).unwrap(), "precious");
    assert!(
        fs::metadata(beside("socket"))
            .unwrap()
            .file_type()
            .is_socket()
    );
}

#[cfg(unix)]
#[tokio::test]
async fn the_limit_on_open_files_is_raised_at_start() {
    let server = Server::run(
        wuzi_with_ulimit("-Sn 80"),
        tempfile::tempdir().unwrap(),
        &[],
    );
    let mut guests = Vec::new();
    for _ in 0..100 {
        guests.push(server.guest().await);
    }
    guests[0].ask(json!({"type": "ping"}), "pong").await;
}

#[tokio::test]
async fn the_log_and_the_metrics_tell_of_games_accounts_and_reports() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut command) = (folder.path().join("log"), wuzi());
    command
        .env_remove("RUST_LOG")
        .stderr(File::create(&path).unwrap());
    let logging = Server::run(command, folder, &[]);
    let visit = async |server: &Server| {
        server.table(json!({})).await.play(BLACK_WINS).await;
        let (running, mut alone) = (server.table(json!({})).await, server.guest().await);
        let room = alone.ask(json!({"type": "create"}), "room").await["room"].take();
        alone
            .ask(json!({"type": "abort", "room": room}), "ended")
            .await;
        let token = server.register("Ann");
        let report = json!({"player": running.players[0].welcome["player"]["id"], "text": "rude"});
        server.call(&token, "POST /api/reports", report).ok();
    };
    visit(&logging).await;
    let log = fs::read_to_string(path).unwrap();
    for (words, count) in [
        ("a game began", 2),
        ("a game ended", 1),
        ("was registered", 1),
        ("a report", 1),
    ] {
        assert_eq!(log.matches(words).count(), count, "{log}");
    }

    on_both_databases(async |server| {
        visit(&server).await;
        let metrics = server.get("/metrics");
        let lines = Vec::from_iter(metrics.text().lines());
        for line in [
            "# TYPE wuzi_games_begun_total counter",
            "wuzi_games_begun_total 2",
            "wuzi_games_finished_total{reason=\"five\"} 1",
            "wuzi_accounts 1",
            "wuzi_open_reports 1",
            concat!(
                "wuzi_build_info{version=\"",
                env!("CARGO_PKG_VERSION"),
                "\"} 1"
            ),
        ] {
            assert!(lines.contains(&line), "{line} is not in {lines:#?}");
        }
        let size = lines
            .iter()
            .find_map(|line| line.strip_prefix("wuzi_database_bytes "));
        assert!(size.unwrap().parse::<u64>().unwrap() > 100_000);
    })
    .await;
}

#[test]
fn metrics_are_open_metrics_only_for_a_scraper_that_asks() {
    let server = Server::start();
    let prometheus =
        "application/openmetrics-text;version=1.0.0;q=0.5,text/plain;version=0.0.4;q=0.3,*/*;q=0.2";
    for (accept, media_type) in [
        ("*/*", "text/plain"),
        (prometheus, "application/openmetrics-text"),
    ] {
        let answer = server.request("GET", "/metrics", &[("accept", accept)], "");
        assert!(
            answer
                .header("content-type")
                .unwrap()
                .starts_with(media_type)
        );
        assert_eq!(answer.text().ends_with("# EOF\n"), accept == prometheus);
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_launcher_keeps_the_games_with_the_users_data_and_opens_the_browser() {
    use std::os::unix::fs::symlink;
    use std::process::{Command, Stdio};

    let home = tempfile::tempdir().unwrap();
    let download = home.path().join("my downloads");
    fs::create_dir(&download).unwrap();
    let launcher = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../deploy/launchers/start-wuzi.sh"
    );
    symlink(launcher, download.join("start")).unwrap();
    symlink(wuzi().get_program(), download.join("wuzi")).unwrap();
    // Made by another process, since a file that this one has open for writing may not run.
    let browser =
        r#"printf '#!/bin/sh\necho "$1" > "$HOME/opened"\n' > xdg-open; chmod +x xdg-open"#;
    assert!(
        Command::new("sh")
            .args(["-c", browser])
            .current_dir(&download)
            .status()
            .unwrap()
            .success()
    );

    let path = format!("{}:{}", download.display(), std::env::var("PATH").unwrap());
    let mut command = isolated(Command::new(download.join("start")));
    command
        .env("HOME", home.path())
        .env_remove("XDG_DATA_HOME")
        .env("PATH", path);
    command.env("WUZI_IN_TERMINAL", "1").stdin(Stdio::null());
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let server = Server::run(command, tempfile::tempdir().unwrap(), &[]);
    let opened = || fs::read_to_string(home.path().join("opened")).unwrap_or_default();
    eventually(async || opened().ends_with('\n')).await;
    rustix::process::kill_process_group(server.pid(), rustix::process::Signal::KILL).unwrap();
    assert_eq!(opened().trim(), format!("{}/", server.url()));
    assert!(home.path().join(".local/share/wuzi/wuzi.db").exists());
}
