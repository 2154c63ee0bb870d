#pragma once

#include <QTimer>

namespace posepress {

/// Calls `action` once, `wait` after it was last started.
struct Delay : QTimer {
    Delay(std::chrono::milliseconds wait, std::function<void()> action) {
        setSingleShot(true);
        setInterval(wait);
        callOnTimeout(this, std::move(action));
    }
};

} // namespace posepress
