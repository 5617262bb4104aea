#pragma once

#include "ui/document/document.h"
#include "ui/document/view_state.h"

#include <QAction>
#include <QEvent>
#include <QList>
#include <QObject>
#include <QWidget>

namespace swarmseg {

class Camera;
class GridView;

/// The areas of the photo, in a list and as outlines on the panes. It shows only while there are some.
class AreaPanel : public QWidget {
    Q_OBJECT

public:
    AreaPanel(const Document& document, ViewState& view, Camera& camera, QWidget* parent = nullptr);

    /// As buttons and as the list's menu. In the list, F2 and a double click are the first, and Del is the
    /// last.
    void addCommands(const QList<QAction*>& commands);

protected:
    bool eventFilter(QObject* list, QEvent* event) override;

private:
    void refresh();

    const Document& document_;
    ViewState& view_;
    Camera& camera_;
    GridView* list_;
    std::size_t count_ = 0;
};

} // namespace swarmseg
