//! The web front end: the start page, the designer's and the referee's, and the JSON that they are drawn from.
//!
//! That JSON is between the server and its own pages, and is no promise.

mod api;
mod exchange;
mod guard;
mod jobs;
mod listener;
mod offers;
mod pages;
mod reasons;
mod referee;
mod routes;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::StatusCode;
use axum::response::Response;
use axum::serve::ListenerExt;
use tokio::sync::Notify;

use crate::commands::design::Studio;
use crate::commands::live::Live;
use crate::commands::threads::STACK_BYTES;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::MB;
use crate::matches::{LARGEST_RECORD, MatchStore};
use crate::push::Ports;
use api::new_game::Fetched;
use api::push::Switches;
pub use api::start::Arrival;
use exchange::{Answer, Failure, Request};
use guard::Guard;
use jobs::Jobs;
pub use listener::Listener;
use offers::Offers;

/// For a request's body to arrive in.
const PATIENCE: Duration = Duration::from_secs(30);
/// This computer's own page may send a picture or a font.
const LARGEST_UPLOAD: u64 = 100 * MB;
/// After Quit: for its answer to leave, and then for the jobs that it stops to clear up.
const LAST_WORD: Duration = Duration::from_millis(100);
const LAST_WORK: Duration = Duration::from_secs(1);

struct Site {
    live: Arc<Live>,
    matches: MatchStore,
    jobs: Jobs,
    studio: Studio,
    switches: Arc<Switches>,
    guard: Guard,
    phone_link: Option<String>,
    arrival: Arrival,
    offers: Offers,
    fetched: Fetched,
    quit: Notify,
}

/// Answers requests until a page says to quit.
pub fn run(listener: Listener, live: Arc<Live>, arrival: Arrival, tts: Ports) -> Result<()> {
    let phone_link = listener.phone_links().into_iter().next();
    let matches =
        MatchStore::new(live.out.join("records"), live.games().iter().map(|game| game.location.clone()).collect());
    let guard = Guard::new(&listener);
    let (jobs, studio, offers, fetched, quit) = Default::default();
    let switches = Switches::new(tts);
    let site =
        Arc::new(Site { live, switches, matches, phone_link, guard, arrival, jobs, studio, offers, fetched, quit });
    let shared = Arc::clone(&site);
    let app = Router::new().fallback(move |request| respond(Arc::clone(&shared), request));
    let app = app.into_make_service_with_connect_info::<SocketAddr>();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build();
    let served = runtime.and_then(|runtime| {
        let served = runtime.block_on(async {
            listener.socket.set_nonblocking(true)?;
            let socket = tokio::net::TcpListener::from_std(listener.socket)?;
            tokio::spawn(axum::serve(socket.tap_io(|stream| drop(stream.set_nodelay(true))), app).into_future());
            site.quit.notified().await;
            tokio::time::sleep(LAST_WORD).await;
            Ok(())
        });
        runtime.shutdown_timeout(LAST_WORK);
        served
    });
    site.fetched.clear();
    Ok(served.map_err(|error| Diagnostic::error(format!("cannot serve: {error}")))?)
}

async fn respond(site: Arc<Site>, request: axum::extract::Request) -> Response {
    let (head, body) = request.into_parts();
    let request = Request::new(head);
    let mut response = match site.guard.admit(&request) {
        Ok(cookie) => {
            let mut response = answer(site, request, body).await.unwrap_or_else(Failure::into_json);
            response.headers_mut().extend(cookie);
            response
        }
        Err(failure) if request.segments().first() == Some(&"api") => failure.into_json(),
        Err(failure) => failure.into_text(),
    };
    guard::fence(response.headers_mut());
    response
}

async fn answer(site: Arc<Site>, mut request: Request, body: axum::body::Body) -> Answer {
    let limit = if guard::is_for_own_page(&request) { LARGEST_UPLOAD } else { LARGEST_RECORD };
    let too_large =
        || Failure::new(StatusCode::PAYLOAD_TOO_LARGE, format!("the request is over the limit of {} MB", limit / MB));
    if axum::body::HttpBody::size_hint(&body).lower() > limit {
        // A sender that is cut off in mid-sentence never hears why.
        let _ = tokio::time::timeout(Duration::from_secs(1), exchange::discard(body)).await;
        return Err(too_large());
    }
    let read = tokio::time::timeout(PATIENCE, axum::body::to_bytes(body, limit as usize)).await;
    let read = read.map_err(|_| Failure::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive"))?;
    request.body = read.map_err(|_| too_large())?;
    let awaited = site.jobs.start(request.query("job"));
    let job = Arc::clone(&awaited.0);
    let answered = tokio::task::spawn_blocking(move || routes::answer(&site, &request, &*job)).await;
    answered.map_err(|error| Failure::new(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?
}
