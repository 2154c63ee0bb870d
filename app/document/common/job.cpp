#include "app/document/common/job.h"

#include "codec/core/error.h"

#include <QThreadPool>

#include <sys/resource.h>
#include <unistd.h>
#include <utility>

namespace posepress {
namespace {

/// An abandoned task may take a while to notice, and must not hold up the next.
constexpr int maxOverlappingTasks = 4;

/// Lets the window draw first when cores are short. Qt's thread priorities do nothing under Linux's usual scheduler,
/// but niceness is a thread's own there, and the threads that a task starts inherit it.
void giveWayToTheWindow() {
    constexpr int backgroundNiceness = 10;
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), backgroundNiceness);
}

} // namespace

Job::Job(QObject* parent) : QObject(parent), threads_(std::make_unique<QThreadPool>()) {
    threads_->setMaxThreadCount(maxOverlappingTasks);
}

Job::~Job() {
    cancel();
    waitForTasks();
}

void Job::waitForTasks() {
    threads_->waitForDone();
}

void Job::cancel() {
    if (cancelFlag_)
        *cancelFlag_ = true;
}

void Job::abandon() {
    cancel();
    if (std::exchange(cancelFlag_, nullptr))
        emit stopped();
}

void Job::run(const QString& description, std::function<Delivery(const Work&)> task) {
    cancel();
    cancelFlag_ = std::make_shared<std::atomic<bool>>(false);
    emit started(description);

    threads_->start([this, flag = cancelFlag_, isUrgent = isUrgent_, task = std::move(task)] {
        if (!isUrgent)
            giveWayToTheWindow();
        int lastPercent = 0;
        const auto report = [&](double share) {
            const auto percent = static_cast<int>(share * 100);
            if (std::exchange(lastPercent, percent) != percent)
                post(flag, [this, share] { emit progressed(share); });
        };

        Delivery outcome;
        try {
            outcome = task(Work{0, flag.get(), report});
        } catch (const Cancelled&) {
            outcome = [] {};
        } catch (const std::exception& error) {
            const QString message = dynamic_cast<const std::bad_alloc*>(&error) ? tr("There is not enough memory.")
                                                                                : QString::fromUtf8(error.what());
            outcome = [this, message, failure = std::current_exception()] {
                failure_ = failure;
                emit failed(message);
            };
        }
        post(flag, [this, outcome] {
            cancelFlag_.reset();
            emit stopped();
            outcome();
        });
    });
}

void Job::post(const CancelFlag& task, Delivery call) {
    const auto callIfCurrent = [this, task, call = std::move(call)] {
        if (task == cancelFlag_)
            call();
    };
    QMetaObject::invokeMethod(this, callIfCurrent, Qt::QueuedConnection);
}

} // namespace posepress
