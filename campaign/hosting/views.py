from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.audience import for_anyone
from campaign.hosting import health


@for_anyone
@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    report = health.examine()
    return JsonResponse(report, status=200 if report["ok"] else 503)
