#pragma once

#include "ui/canvas/pane.h"
#include "ui/document/run_list.h"
#include "ui/document/view_state.h"

#include <QAction>

class QComboBox;

namespace swarmseg {

/// A pane for each run and perhaps the original, as large as the room allows; or one pane, enlarged or
/// wiping.
class PaneGrid : public QWidget {
    Q_OBJECT

public:
    PaneGrid(RunList& runs, ViewState& view, QWidget* parent = nullptr);
    ~PaneGrid() override;

    Camera& camera() { return camera_; }
    const std::vector<Pane*>& shownPanes() const { return shown_; }
    /// Whether every pane has caught up with its scene.
    bool isCurrent() const;

    /// Of the panes; 1 while there are none.
    double scale() const;
    void zoomTo(double scale);
    void bringIntoView(const Box& part);

Q_SIGNALS:
    /// `index` is that of the run whose pane it was; for the original, the selected run's.
    void hovered(std::size_t index);
    void clicked(QPoint pixel, Qt::KeyboardModifiers modifiers);
    /// `runCommands` are those of the pane's run.
    void menuAsked(std::optional<QPoint> pixel, QPoint onScreen, const QList<QAction*>& runCommands);
    void arranged();
    void keepAsked(std::size_t index, bool kept);
    void removalAsked(std::size_t index);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Pane* newPane(int id);
    void addRunCommands(Pane& pane, int id);
    void refresh();
    void refreshPanes();
    void refreshRunPane(Pane& pane, std::size_t index);
    void refreshWipe();
    Scene sceneOf(std::size_t index) const;
    QString titleOf(const Contender& contender) const;
    Pane::Caption captionOf(std::size_t index) const;
    void arrange();

    RunList& runs_;
    ViewState& view_;
    Camera camera_;
    std::shared_ptr<const Photo> picture_;
    std::optional<ScatterAxes> axes_;
    Pane* original_;
    Pane* wipe_;
    QComboBox* before_;
    std::map<int, Pane*> panes_; ///< By the id of the run's place.
    std::vector<Pane*> shown_;
};

} // namespace swarmseg
