//! `POST /api/guest`: gives a browser an identity that no script can read.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::response::IntoResponse;
use wuzi_protocol::ErrorCode;

use super::caller::Caller;
use super::error::HttpResult;
use crate::gateway::Gateway;

pub(super) async fn welcome(
    State(gateway): State<Arc<Gateway>>,
    caller: Caller,
) -> HttpResult<impl IntoResponse> {
    let (session, cookie) = match caller.session(&gateway).await {
        // Browsers cap a cookie's life, so one that is in use is set anew with its session.
        Ok(session) if session.was_stale && caller.bearer.is_none() => {
            (session, Some(caller.set_cookie(caller.cookie.as_ref())))
        }
        Ok(session) => (session, None),
        Err(refusal) if refusal.code == ErrorCode::BadToken => {
            let (session, token) = gateway.features.accounts.new_guest(caller.address).await?;
            (session, Some(caller.set_cookie(Some(&token))))
        }
        Err(refusal) => return Err(refusal.into()),
    };
    Ok((cookie, Json(session.identity.view())))
}
