@echo off
rem Makes .bonecast files open in this copy of Bonecast, for this user alone.
set "classes=HKCU\Software\Classes"
reg add "%classes%\.bonecast" /ve /d Bonecast.Campaign /f
reg add "%classes%\Bonecast.Campaign" /ve /d "Bonecast campaign" /f
reg add "%classes%\Bonecast.Campaign\DefaultIcon" /ve /d "%~dp0Bonecast.exe,0" /f
reg add "%classes%\Bonecast.Campaign\shell\open\command" /ve /d "\"%~dp0Bonecast.exe\" \"%%1\"" /f
pause
