#pragma once

#include "core/workflows/batch/apply.h"

#include <QByteArray>
#include <QHash>
#include <QJsonObject>
#include <QString>
#include <optional>

namespace swarmseg {

/// A batch's progress: a line for each finished photo, keyed by all that its result depends on.
class Journal {
public:
    /// Throws a `Failure` if the file cannot be written.
    Journal(Path file, const Recipe& recipe);

    /// `labels` is where the photo's labels go; empty if nowhere.
    QString keyOf(const ProjectPhoto& photo, const Path& labels, bool thumbnail) const;
    std::optional<PhotoAreas> find(const Path& photo, const QString& key) const;
    void add(const PhotoAreas& areas, const QString& key);

private:
    Path path_;
    QByteArray recipe_;
    Legend classes_;
    QHash<QString, QJsonObject> entries_;
};

} // namespace swarmseg
