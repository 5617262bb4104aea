#pragma once

#include "core/engine/render/scene.h"
#include "core/workflows/project/project_file.h"

#include <QImage>
#include <QStringList>

namespace swarmseg {

/// The sample photos, wherever the program is installed or built.
QStringList sampleFiles();
bool isSample(const Path& file);
/// "Mountain meadow" for mountain_meadow.jpg.
QString sampleTitle(const QString& file);

/// A small project on a sample photo that shows one thing the program is good for.
struct Example {
    /// The classes that lie at some places become one, with a name. The last such stays selected.
    struct NamedClass {
        std::string name;
        std::vector<QPointF> places; ///< As shares of the photo's width and height.
    };

    /// What the window is doing when it opens.
    enum class Start { Running, Comparing, Counting };

    QString name; ///< Of its button.
    QString title;
    QString purpose;
    QString nextStep; ///< What to try once it is open.
    QString sample;
    Settings settings;
    View view = View::MeanColor;
    std::vector<NamedClass> classes = {};
    Start start = Start::Running;
    MarkedObjects objects = {};

    /// It reads the photo and searches, so it is for another thread. Throws `Failure`.
    SavedProject project(const std::stop_token& cancel) const;
    /// Likewise.
    QImage thumbnail(QSize size, const std::stop_token& cancel) const;
};

std::vector<Example> allExamples();

} // namespace swarmseg
