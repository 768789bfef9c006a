pub async fn run(_host: Option<todojo_core::Host>, _service: &std::sync::Mutex<super::Service>) {
    std::future::pending().await
}
