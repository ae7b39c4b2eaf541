package dev.systally.runtime.exchange;

import dev.systally.runtime.count.PrivateCells;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import java.util.ArrayList;
import java.util.List;

/** {@link PrivateCells}, and the same for exchanges. */
public final class PrivateRoute extends PrivateCells {
    private final List<ExchangeCell> peers = new ArrayList<>();

    public PrivateRoute(Route like, boolean passesOn) {
        super(like, passesOn);
    }

    public synchronized ExchangeCell exchanges(Target peer) {
        for (int i = 0; i < peers.size(); i++) {
            if (peers.get(i).peer == peer) {
                return peers.get(i);
            }
        }
        ExchangeCell cell = new ExchangeCell(this, peer, shared == null ? null : ExchangeCell.of(shared, peer));
        peers.add(cell);
        return cell;
    }

    public synchronized List<ExchangeCell> exchanges() {
        return new ArrayList<>(peers);
    }
}
