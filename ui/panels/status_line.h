#pragma once

#include "ui/document/activities.h"
#include "ui/document/document.h"

#include <QAction>
#include <QLabel>
#include <QStatusBar>
#include <QString>
#include <QTimer>

class QLabel;
class QProgressBar;
class QToolButton;

namespace swarmseg {

class PaneGrid;

/// The photo's size, the zoom, what is under the cursor, and the progress of what is under way.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    StatusLine(const Document& document, PaneGrid& panes, const Activities& activities, QAction* cancel,
               QWidget* parent = nullptr);

    /// What to do with the tool in hand; empty for none.
    void showHint(const QString& text);

private:
    void showPhoto();
    void showPixel();
    void showProgress();

    const Document& document_;
    PaneGrid& panes_;
    const Activities& activities_;
    std::size_t hoveredRun_ = 0;
    QLabel* photo_;
    QLabel* hint_;
    QLabel* pixel_;
    QLabel* activity_;
    QProgressBar* progress_;
    QToolButton* cancel_;
    QTimer patience_; ///< Quick work shows no progress, which would only flicker.
};

} // namespace swarmseg
