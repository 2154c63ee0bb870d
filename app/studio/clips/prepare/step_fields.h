#pragma once

#include "codec/clip/process/recipe.h"

#include <QString>

class QFormLayout;
class QWidget;

namespace posepress {

/// Makes a row of a form for each field that a step visits. A control writes into its field and then calls `edited`, so
/// the step must outlive the form.
class StepFields {
public:
    /// `before` has the clips and bones that the step can name. Times are shown as frames, at `forcedFps` if given.
    StepFields(QFormLayout& form, std::shared_ptr<const Library> before, std::optional<double> forcedFps,
               std::function<void()> edited);

    void operator()(const char* key, std::string& text);
    void operator()(const char* key, bool& isOn);
    void operator()(const char* key, double& seconds, double least, double most);
    void operator()(const char* key, std::optional<double>& seconds, double least, double most);
    void operator()(const char* key, ClipRef& clip);
    void operator()(const char* key, std::optional<ClipRef>& clip);
    void operator()(const char* key, std::vector<ClipRef>& clips);
    void operator()(const char* key, std::vector<std::string>& names);

    /// For any step.
    void addRowsFor(Step& step);

private:
    void addRow(const char* key, QWidget* control);
    void addChoice(const char* key, const QStringList& choices, const QString& present,
                   const std::function<void(const QString&, int)>& chosen);
    void addTime(const char* key, std::optional<double> seconds, const QString& withoutTime,
                 const std::function<void(std::optional<double>)>& chosen);
    void addPairs(MirrorClip& mirror);

    QFormLayout& form_;
    std::shared_ptr<const Library> before_;
    std::optional<double> forcedFps_;
    std::function<void()> edited_;
    /// The name of the clip that the step's times are in, as it is chosen now.
    std::function<ClipRef()> timedClip_;
};

[[nodiscard]] QStringList clipNames(const Library& library);
[[nodiscard]] QStringList boneNames(const Rig& rig);

} // namespace posepress
