#pragma once

#include <QTimer>

namespace swarmseg {

/// Does something once, a moment after it was first asked for, however often it is asked meanwhile.
class Deferred {
public:
    template <typename Action>
    Deferred(int milliseconds, Action action)
    {
        timer_.setSingleShot(true);
        timer_.setInterval(milliseconds);
        timer_.callOnTimeout(std::move(action));
    }

    void request()
    {
        if (!timer_.isActive()) {
            timer_.start();
        }
    }

    bool isPending() const { return timer_.isActive(); }

    /// Asks for it whenever `signal` comes.
    template <typename Sender, typename Signal>
    void follow(const Sender& sender, Signal signal)
    {
        QObject::connect(&sender, signal, &timer_, [this] { request(); });
    }

private:
    QTimer timer_;
};

} // namespace swarmseg
