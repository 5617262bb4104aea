#pragma once

#include "ui/document/run_list.h"

#include <QDialog>
#include <QElapsedTimer>
#include <QTimer>

class QComboBox;
class QLayout;
class QProgressBar;
class QSlider;

namespace swarmseg {

class ScreeningView;

/// Plays the searches of the runs. It records them only while it is open, and anew whenever they change.
class WatchWindow : public QDialog {
    Q_OBJECT

public:
    WatchWindow(const RunList& runs, QWidget* parent);

    bool isRecording() const { return recording_.busy(); }
    bool isPlaying() const { return frames_.isActive(); }

Q_SIGNALS:
    void exportAsked();

private:
    QLayout* makeControls();
    void followRuns();
    void setControlsEnabled(bool enabled);
    void setPlaying(bool playing);
    void advance();
    void step(int direction);
    void moveTo(double evaluations);

    const RunList& runs_;
    RunList::Searches recorded_;
    ScreeningView* view_;
    QWidget* controls_;
    QAction* play_;
    QSlider* slider_;
    QComboBox* speed_;
    QProgressBar* progress_;
    QTimer frames_;
    QElapsedTimer sinceFrame_;
    Jobs recording_;
};

} // namespace swarmseg
