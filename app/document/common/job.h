#pragma once

#include "codec/core/work.h"

#include <QObject>

#include <memory>

class QThreadPool;

namespace posepress {

/// Runs one task at a time off the UI thread, and hands its result back on the UI thread.
class Job : public QObject {
    Q_OBJECT

public:
    explicit Job(QObject* parent = nullptr);
    /// Waits for the task to stop.
    ~Job() override;

    /// Runs `task(work)`, which must own all that it uses, and then `done(result)`. Abandons the task before.
    template <typename Task, typename Done>
    void start(const QString& description, Task task, Done done) {
        run(description, [task = std::move(task), done = std::move(done)](const Work& work) -> Delivery {
            auto result = std::make_shared<decltype(task(work))>(task(work));
            return [done, result] { done(std::move(*result)); };
        });
    }

    /// Its tasks then no longer give way to the window. For those that are short, and that the user waits for.
    void setUrgent() { isUrgent_ = true; }

    /// Asks the task to stop. One that completes all the same is delivered, since it may have written files.
    void cancel();
    /// Asks the task to stop, and drops whatever comes of it.
    void abandon();
    /// Blocks until every task has stopped, abandoned ones too.
    void waitForTasks();
    [[nodiscard]] bool isRunning() const { return cancelFlag_ != nullptr; }

    /// What failed() was last sent for.
    [[nodiscard]] const std::exception_ptr& failure() const { return failure_; }

signals:
    void started(const QString& description);
    void progressed(double share);
    /// The task is over, for any reason. Its result or failure follows.
    void stopped();
    void failed(const QString& message);

private:
    using Delivery = std::function<void()>;
    using CancelFlag = std::shared_ptr<std::atomic<bool>>;

    void run(const QString& description, std::function<Delivery(const Work&)> task);
    /// From any thread. The call is dropped if its task has been abandoned by the time it arrives.
    void post(const CancelFlag& task, Delivery call);

    std::unique_ptr<QThreadPool> threads_;
    /// Also tells the present task from abandoned ones.
    CancelFlag cancelFlag_;
    std::exception_ptr failure_;
    bool isUrgent_ = false;
};

} // namespace posepress
