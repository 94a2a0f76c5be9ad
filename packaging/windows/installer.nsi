; A per-user installer. windows_installer.py gives it VERSION, APP, ICON, PICTURE and OUTPUT.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define CLASSES "Software\Classes"
!define TYPE "Bonecast.Campaign"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Bonecast"
!define PROGRAM "$INSTDIR\Bonecast.exe"

Name Bonecast
OutFile "${OUTPUT}"
BrandingText "Bonecast ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Bonecast"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey FileDescription "Bonecast installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Bonecast maintainers, MIT licence"
VIAddVersionKey ProductName Bonecast

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PICTURE}"
!define MUI_WELCOMEPAGE_TITLE "Install Bonecast ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "Bonecast will be installed for you alone, with an entry in the \
  Start menu.$\n$\nIf it is there already, it is upgraded. Your campaigns stay as they are."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Bonecast will be removed. Your campaigns, backups and \
  preferences stay where they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running copy cannot be written to, and would be left with half of its files.
!macro RemoveProgram
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    Delete "${PROGRAM}"
    ${If} ${Errors}
      MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
        "Bonecast is running. Close it, and then choose Retry." /SD IDCANCEL IDRETRY +2
      Abort "Bonecast is running. Nothing was changed."
    ${Else}
      RMDir /r "$INSTDIR\_internal"
    ${EndIf}
  ${Loop}
!macroend

!macro TellExplorerOfFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File "${APP}\Bonecast.exe" "${APP}\LICENSE.txt"
  File /r "${APP}\_internal"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Bonecast.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${CLASSES}\.bonecast" "" "${TYPE}"
  WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "Bonecast campaign"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro TellExplorerOfFileTypes

  WriteRegStr HKCU "${LISTING}" DisplayName Bonecast
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM},0"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" Publisher "The Bonecast maintainers"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
SectionEnd

; Only what the installer wrote: a campaign saved in this folder stays, and the folder with it.
Section Uninstall
  !insertmacro RemoveProgram
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Bonecast.lnk"

  ReadRegStr $0 HKCU "${CLASSES}\.bonecast" ""
  ${If} $0 == "${TYPE}"
    DeleteRegKey HKCU "${CLASSES}\.bonecast"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${TYPE}"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro TellExplorerOfFileTypes
SectionEnd
