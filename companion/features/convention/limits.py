"""How much one visitor may ask of a convention table."""

from companion.server.limits import Rate, RequestLimits

REQUEST_LIMITS = RequestLimits(
    per_person=Rate(burst=120, per_second=10),
    per_address=Rate(burst=2000, per_second=100),
    per_path={
        "/api/join": Rate(burst=30, per_second=0.5),
        "/api/convention/crowd": Rate(burst=600, per_second=2),
    },
    streams_per_person=8,
    streams_per_address=300,
    streams_in_all=600,
    threads_per_caller=2,
    threads_without_token=3,
)
