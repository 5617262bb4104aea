#pragma once

#include "ui/document/jobs.h"

#include <QWidget>

namespace swarmseg {

/// The sample photos, wherever the program is installed or built.
QStringList sampleFiles();

/// "Mountain meadow" for mountain_meadow.jpg.
QString sampleTitle(const QString& file);

/// What the empty window shows: how to get a photo in, and the samples.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    explicit WelcomePage(QAction* open, QWidget* parent = nullptr);

Q_SIGNALS:
    void sampleChosen(const QString& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    bool thumbnailsAsked_ = false;
    Jobs thumbnails_;
};

} // namespace swarmseg
