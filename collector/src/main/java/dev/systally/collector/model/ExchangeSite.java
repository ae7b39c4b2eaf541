package dev.systally.collector.model;

/** A line that began exchanges in the requests that were traced. Each sample weighs as many as it stands for. */
public final class ExchangeSite {
    private final Site site;
    private final long repeats;

    public ExchangeSite(Site site, long repeats) {
        this.site = site;
        this.repeats = repeats;
    }

    public Site site() {
        return site;
    }

    /** Of the site's samples, those that were a later turn of a loop within one request. */
    public long repeats() {
        return repeats;
    }

    ExchangeSite since(ExchangeSite earlier) {
        return new ExchangeSite(site.since(earlier.site), Math.max(0, repeats - earlier.repeats));
    }
}
