//! The life of an account: registering, logging in, new passwords, and closing.
//!
//! A password is checked outside the write that relies on it, so each such write first makes
//! sure that it is still the account's password.

mod hasher;
pub(crate) mod history;
mod name;
pub(crate) mod secret;

use wuzi_protocol::{
    Credentials, ErrorCode, PasswordChange, Player, Recovery, Refusal, Secret, Token,
};

pub(crate) use self::hasher::{Hasher, PasswordHash};
pub(crate) use self::name::{Name, NameKey};
use self::secret::Password;
use crate::app::App;
use crate::connection::Online;
use crate::limits::Address;
use crate::player::{Identity, PlayerId, session};
use crate::store::accounts::{self, Account, Secrets};
use crate::store::sessions::{self, Session};
use crate::store::{self, Sql, players};

/// Someone who wants to become an account.
pub(crate) struct Visitor {
    pub(crate) address: Address,
    /// Who they have been until now.
    pub(crate) session: Option<Session>,
}

/// What a visitor is handed on becoming an account.
pub(crate) struct Admission {
    pub(crate) player: Player,
    pub(crate) token: Token,
    pub(crate) recovery_code: Option<Secret>,
}

pub(crate) async fn register(
    app: &App,
    Visitor { address, session }: Visitor,
    credentials: Credentials,
) -> Result<Admission, Refusal> {
    if !app.site.registration {
        let message = "this site takes no new accounts";
        return Err(Refusal::new(ErrorCode::NotAllowed, message));
    }
    let name = Name::new(&credentials.name)?;
    let password = Password::new(&credentials.password)?;
    app.limits.registrations.check(&address)?;
    let (secrets, recovery_code) = new_secrets(app, address, password).await?;

    let former = session.as_ref().map(|session| session.identity.id);
    let write = app.store.write(move |sql| match session {
        Some(guest) if !guest.identity.is_account() => promote(sql, &guest, &name, &secrets),
        former => {
            let id = PlayerId::random();
            if !accounts::insert(sql, id, &name, &secrets)? {
                return Ok(Err(name_taken()));
            }
            start_session(sql, id, former.as_ref()).map(Ok)
        }
    });
    let admission = write.await??;
    spread(app, former).await;
    Ok(admission.with(recovery_code))
}

pub(crate) async fn log_in(
    app: &App,
    Visitor { address, session }: Visitor,
    credentials: Credentials,
) -> Result<Admission, Refusal> {
    let key = NameKey::new(&credentials.name);
    let account = prove(app, address, key, &credentials.password).await?;
    let former = session.as_ref().map(|session| session.identity.id);
    let admission = write_as(app, account, move |sql, player| {
        start_session(sql, player, session.as_ref())
    });
    let admission = admission.await?;
    spread(app, former).await;
    Ok(admission)
}

/// A code has too many bits to be guessed, so wrong ones need no throttle of their own.
pub(crate) async fn recover(
    app: &App,
    Visitor { address, session }: Visitor,
    recovery: Recovery,
) -> Result<Admission, Refusal> {
    let password = Password::new(&recovery.new_password)?;
    let code = secret::hash_recovery_code(&recovery.recovery_code);
    let account = find(app, NameKey::new(&recovery.name)).await?;
    let account = account
        .filter(|account| account.secrets.recovery_code == code)
        .ok_or_else(|| Refusal::new(ErrorCode::BadLogin, "wrong name or recovery code"))?;
    let (secrets, recovery_code) = new_secrets(app, address, password).await?;

    let former = session.as_ref().map(|session| session.identity.id);
    let changed = [account.player].into_iter().chain(former);
    let admission = write_as(app, account, move |sql, player| {
        accounts::set_secrets(sql, player, &secrets)?;
        sessions::end_all(sql, player)?;
        start_session(sql, player, session.as_ref())
    });
    let admission = admission.await?;
    spread(app, changed).await;
    Ok(admission.with(recovery_code))
}

pub(crate) async fn change_password(
    app: &App,
    address: Address,
    owner: &Identity,
    change: PasswordChange,
) -> Result<Admission, Refusal> {
    let password = Password::new(&change.new_password)?;
    let account = confirm(app, address, owner, &change.password).await?;
    let (secrets, recovery_code) = new_secrets(app, address, password).await?;
    let changed = account.player;
    let admission = write_as(app, account, move |sql, player| {
        accounts::set_secrets(sql, player, &secrets)?;
        // The caller's own session too, in case it is the one that somebody has copied.
        sessions::end_all(sql, player)?;
        start_session(sql, player, None)
    });
    let admission = admission.await?;
    spread(app, [changed]).await;
    Ok(admission.with(recovery_code))
}

pub(crate) async fn close(
    app: &App,
    address: Address,
    owner: &Identity,
    password: &Secret,
) -> Result<(), Refusal> {
    let account = confirm(app, address, owner, password).await?;
    write_as(app, account, accounts::close).await?;
    spread(app, [owner.id]).await;
    Ok(())
}

/// Marks the account as a bot for good, and replaces its bot's token.
pub(crate) async fn issue_bot_token(
    app: &App,
    address: Address,
    owner: &Identity,
    password: &Secret,
) -> Result<Token, Refusal> {
    let account = confirm(app, address, owner, password).await?;
    let issued = write_as(app, account, |sql, player| {
        if !accounts::mark_as_bot(sql, player)? {
            return Ok(None);
        }
        let token = session::new_token();
        sessions::set_bot_token(sql, player, Some(&token))?;
        Ok(Some(token))
    });
    let token = issued.await?.ok_or_else(|| {
        let message = "this account has played rated games as a person; register another";
        Refusal::new(ErrorCode::NotAllowed, message)
    })?;
    spread(app, [owner.id]).await;
    Ok(token)
}

/// Applies stored changes to these players' connections at once. Should that fail, the server's
/// next look at `changed_at` does it.
pub(crate) async fn spread(app: &App, changed: impl IntoIterator<Item = PlayerId>) {
    for player in changed {
        let _ = Online::refresh(app, player).await;
    }
}

/// The account, if this is its password. An unknown name takes as long, and gets the same answer.
async fn prove(
    app: &App,
    address: Address,
    key: NameKey,
    password: &Secret,
) -> Result<Account, Refusal> {
    let guesses = &app.limits.guesses;
    guesses.check(&key, address)?;
    app.limits.passwords.check(&address)?;
    let account = find(app, key.clone()).await?;
    let turn = app.hasher.turn(address).await?;
    // Guesses that were sent together must not all get past the throttle.
    guesses.check(&key, address)?;
    let stored = account.as_ref().map(|own| own.secrets.password.clone());
    let matches = turn.verify(Password::guess(password), stored).await?;
    account.filter(|_| matches).ok_or_else(|| {
        guesses.count_wrong(&key, address);
        bad_login()
    })
}

async fn confirm(
    app: &App,
    address: Address,
    owner: &Identity,
    password: &Secret,
) -> Result<Account, Refusal> {
    if !owner.is_account() {
        let message = "that takes an account";
        return Err(Refusal::new(ErrorCode::AccountNeeded, message));
    }
    let account = prove(app, address, NameKey::new(&owner.label.name), password).await?;
    Some(account)
        .filter(|account| account.player == owner.id)
        .ok_or_else(bad_login)
}

async fn find(app: &App, key: NameKey) -> store::Result<Option<Account>> {
    app.store.read(move |sql| accounts::find(sql, &key)).await
}

/// Does `work`, unless the account is banned, or its secrets have changed since they were checked.
async fn write_as<T: Send + 'static>(
    app: &App,
    account: Account,
    work: impl FnOnce(&mut dyn Sql, PlayerId) -> store::Result<T> + Send + 'static,
) -> Result<T, Refusal> {
    if account.banned {
        return Err(session::banned());
    }
    let write = app.store.write(move |sql| {
        let is_current = accounts::hold(sql, &account)?;
        is_current.then(|| work(sql, account.player)).transpose()
    });
    write.await?.ok_or_else(bad_login)
}

async fn new_secrets(
    app: &App,
    address: Address,
    password: Password,
) -> Result<(Secrets, Secret), Refusal> {
    app.limits.passwords.check(&address)?;
    let code = secret::new_code();
    let secrets = Secrets {
        password: app.hasher.turn(address).await?.hash(password).await?,
        recovery_code: secret::hash_recovery_code(&code),
    };
    Ok((secrets, code))
}

fn promote(
    sql: &mut dyn Sql,
    guest: &Session,
    name: &Name,
    secrets: &Secrets,
) -> store::Result<Result<Admission, Refusal>> {
    if !accounts::hold_guest(sql, guest.identity.id)? {
        let message = "you have just registered";
        return Ok(Err(Refusal::new(ErrorCode::NotAllowed, message)));
    }
    if !accounts::promote(sql, guest.identity.id, name, secrets)? {
        return Ok(Err(name_taken()));
    }
    renew_session(sql, guest).map(Ok)
}

fn start_session(
    sql: &mut dyn Sql,
    player: PlayerId,
    former: Option<&Session>,
) -> store::Result<Admission> {
    if let Some(former) = former {
        sessions::end(sql, former)?;
    }
    let token = session::new_token();
    sessions::insert(sql, player, &token)?;
    Admission::new(sql, player, token)
}

/// A new token for the same session, so that its sockets live on.
fn renew_session(sql: &mut dyn Sql, session: &Session) -> store::Result<Admission> {
    let (player, token) = (session.identity.id, session::new_token());
    if !sessions::replace_token(sql, session.id, &token)? {
        sessions::insert(sql, player, &token)?;
    }
    Admission::new(sql, player, token)
}

impl Admission {
    fn new(sql: &mut dyn Sql, player: PlayerId, token: Token) -> store::Result<Self> {
        let missing = store::StoreError::Malformed("an account has no player");
        Ok(Self {
            player: players::find(sql, player)?.ok_or(missing)?.view(),
            token,
            recovery_code: None,
        })
    }

    fn with(self, recovery_code: Secret) -> Self {
        Self {
            recovery_code: Some(recovery_code),
            ..self
        }
    }
}

fn bad_login() -> Refusal {
    Refusal::new(ErrorCode::BadLogin, "wrong name or password")
}

fn name_taken() -> Refusal {
    Refusal::new(
        ErrorCode::NameTaken,
        "that name, or one that looks like it, is taken",
    )
}
