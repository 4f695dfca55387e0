package cqm.design.optimize;

import java.util.List;

/** One query's switch to one of its variants. A step of the search is a list of moves. */
record Move(int choice, int pick) {
    /** The pick that takes a query out of the model. No variant can save the other declarations more than that. */
    static final int LEFT_OUT = -1;

    Move leavingOut() {
        return new Move(choice, LEFT_OUT);
    }

    /** The picks after a step. */
    static int[] applied(List<Move> step, int[] picks) {
        int[] next = picks.clone();
        step.forEach(move -> next[move.choice()] = move.pick());
        return next;
    }
}
