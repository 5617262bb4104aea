#pragma once

#include "ui/document/document.h"

#include <QScrollArea>

class QFormLayout;
class QVBoxLayout;

namespace swarmseg {

class ParameterEditor;

/// The document's settings: four controls, and the rest folded away.
class SettingsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit SettingsPanel(Document& document, QWidget* parent = nullptr);

Q_SIGNALS:
    void chooseKToggled(bool on);

private:
    using Get = std::function<double(const Settings&)>;
    using Set = std::function<void(Settings&, double)>;

    void addAlgorithm(QVBoxLayout& layout);
    void addClasses(QVBoxLayout& layout);
    QWidget* makePhotoSettings();
    QWidget* makeRegions();
    QWidget* makeCleanup();

    /// Shows `widget` for only one kind of data.
    QWidget* onlyFor(bool photos, QWidget* widget);
    QWidget* makeAdvanced();
    void addBudget(QFormLayout& form);

    ParameterEditor* boundEditor(const Parameter& parameter, const Get& get, const Set& set);
    /// A row with a number, over a slider that covers its usual values.
    QWidget* withSlider(const Parameter& parameter, double sliderEnd, double step, const Get& get,
                        const Set& set);
    void edit(const Set& set, double value);
    /// Calls `show` now, and whenever the settings change.
    void follow(const std::function<void(const Settings&)>& show);

    Document& document_;
};

} // namespace swarmseg
