#pragma once

#include "ui/document/editor.h"
#include "ui/document/view_state.h"

class QAction;
class QFormLayout;

namespace swarmseg {

class Camera;
/// The edge and the preview of the selected objects. It also shows their clicks on the picture.
class ObjectPanel : public QWidget {
    Q_OBJECT

public:
    ObjectPanel(const Document& document, Editor& editor, ViewState& view, Camera& camera,
                QWidget* parent = nullptr);

    /// As a row of buttons.
    void addCommands(const QList<QAction*>& commands);

private:
    void addSlider(QFormLayout& form, const Parameter& parameter, int EdgeFinish::* distance);
    QWidget* makeBackdrops();
    /// The cut-out of an object without marks is blank, which leaves nothing to aim at.
    void showPhotoToBeginOn();
    void showClicks();

    const Document& document_;
    Editor& editor_;
    ViewState& view_;
    Camera& camera_;
};

} // namespace swarmseg
